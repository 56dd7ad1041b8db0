package dev.narrows.server.session;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.translator.sql.Command;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables and views that were made in one schema. Names are the same in any letter case. */
final class Definitions implements AutoCloseable {
  private static final int MOST_DEFINITIONS = 10_000;
  private static final int MOST_PARTS = 10_000;

  private final Map<String, Definition> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private boolean closed;

  synchronized List<Definition> all() {
    return List.copyOf(byName.values());
  }

  synchronized boolean has(String name) {
    return byName.containsKey(name);
  }

  /** The caller releases it. */
  synchronized Optional<Definition> retain(String name) {
    Optional<Definition> found = Optional.ofNullable(byName.get(name));
    found.ifPresent(Definition::retain);
    return found;
  }

  /** Says, before any work is spent on it, whether {@link #put} would take a new one. */
  synchronized boolean admits(String name, Command.Kind kind, WhenPresent whenPresent) {
    if (closed) {
      throw new QueryException(ErrorCode.UNKNOWN_HANDLE, "The session has ended");
    }
    Definition old = byName.get(name);
    if (old == null) {
      require(byName.size() < MOST_DEFINITIONS, "%,d tables and views", MOST_DEFINITIONS);
      return true;
    }
    if (whenPresent == WhenPresent.KEEP) {
      return false;
    }
    if (whenPresent == WhenPresent.FAIL || old.kind() != kind) {
      throw new QueryException(
          ErrorCode.NAME_TAKEN,
          "There is a %s %s already. Choose another name, or send DROP %s first."
              .formatted(word(old.kind()), old.name(), old.kind()));
    }
    return true;
  }

  /** Takes over its maker's use of it, whatever happens. */
  synchronized void put(Definition made, WhenPresent whenPresent) {
    try {
      if (admits(made.name(), made.kind(), whenPresent)) {
        Definition old = byName.get(made.name());
        Definition kept = whenPresent == WhenPresent.APPEND ? joined(old, made) : made;
        kept.retain();
        byName.put(made.name(), kept);
        if (old != null) {
          old.release();
        }
      }
    } finally {
      made.release();
    }
  }

  /** False if there is none. Queries that are reading it go on. */
  synchronized boolean drop(String name, Command.Kind kind) {
    Definition old = byName.get(name);
    if (old == null) {
      return false;
    }
    if (old.kind() != kind) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST,
          "%s is a %s. Send DROP %s.".formatted(old.name(), word(old.kind()), old.kind()));
    }
    byName.remove(name);
    old.release();
    return true;
  }

  @Override
  public synchronized void close() {
    closed = true;
    byName.values().forEach(Definition::release);
    byName.clear();
  }

  private static Definition joined(@Nullable Definition old, Definition made) {
    if (!(old instanceof Definition.Rows first && made instanceof Definition.Rows second)) {
      return made;
    }
    List<Field> expected = first.table().fields();
    if (!expected.equals(second.table().fields())) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "The table %s has the columns %s, and the new rows have %s"
              .formatted(old.name(), describe(expected), describe(second.table().fields())));
    }
    require(first.parts().size() < MOST_PARTS, "%,d uploads to one table", MOST_PARTS);
    return new Definition.Rows(
        Stream.concat(first.parts().stream(), second.parts().stream()).toList());
  }

  private static String describe(List<Field> fields) {
    return fields.stream()
        .map(field -> field.name() + " " + field.type())
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private static String word(Command.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static void require(boolean isBelowLimit, String limit, int number) {
    if (!isBelowLimit) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "This is past the limit of " + limit.formatted(number));
    }
  }
}
