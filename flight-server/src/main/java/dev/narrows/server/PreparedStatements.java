package dev.narrows.server;

import com.google.protobuf.ByteString;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.access.Secrets;
import dev.narrows.server.session.Request;
import io.substrait.proto.Expression.Literal;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.SequencedSet;

/**
 * Prepared statements by their handles. Drivers leak these, so refusing new ones would in time stop
 * every long connection. The connection that holds most loses one instead.
 */
final class PreparedStatements {
  private static final int CAPACITY_BYTES = 32 << 20;
  private static final int BYTES_PER_VALUE = 32;
  static final int MOST_STATEMENTS = 16_384;
  static final Duration IDLE_LIMIT = Duration.ofHours(12);

  /**
   * A statement, and the sets of values that were last given to its parameters.
   *
   * @param promise without any values
   */
  record Prepared(Promise promise, List<List<Literal>> values) {
    List<Request> requests() {
      Request bare = promise.request();
      if (values.size() > 1 && bare.isForEffect()) {
        throw new QueryException(
            ErrorCode.INVALID_REQUEST,
            "A statement without rows takes one set of values at a time");
      }
      return values.isEmpty()
          ? List.of(bare)
          : values.stream().map(set -> new Request(bare.statement(), set)).toList();
    }
  }

  /** The statements that one connection made, the least recently used first. */
  private static final class Holder {
    final Object connection;
    final SequencedMap<ByteString, Entry> entries = new LinkedHashMap<>();

    /** Those that were used just once, as the leaked ones are. They are the first to go. */
    final SequencedSet<ByteString> usedOnce = new LinkedHashSet<>();

    long weight;

    Holder(Object connection) {
      this.connection = connection;
    }
  }

  private record Entry(
      Prepared prepared,
      String user,
      Holder holder,
      int weight,
      boolean wasUsed,
      Instant lastUse) {}

  private final InstantSource clock;

  /** The least recently used first. */
  private final SequencedMap<ByteString, Entry> entries = new LinkedHashMap<>();

  private final Map<Object, Holder> holders = new HashMap<>();
  private long weight;

  PreparedStatements(InstantSource clock) {
    this.clock = clock;
  }

  synchronized ByteString add(Promise promise, String user, Object connection) {
    expire();
    ByteString handle = ByteString.copyFromUtf8(Secrets.newToken());
    put(handle, new Prepared(promise, List.of()), user, connection);
    return handle;
  }

  synchronized void bind(ByteString handle, List<List<Literal>> values, String user) {
    Promise promise = get(handle, user).promise();
    Object connection = Objects.requireNonNull(entries.get(handle)).holder().connection;
    put(handle, new Prepared(promise, values), user, connection);
  }

  /** Another user's statement is as unknown as one that never was. */
  synchronized Prepared get(ByteString handle, String user) {
    expire();
    Entry entry = entries.get(handle);
    if (entry == null || !entry.user().equals(user)) {
      throw new QueryException(
          ErrorCode.UNKNOWN_HANDLE,
          ("The prepared statement is closed, was unused for %s hours, or gave way at the limit of"
                  + " %,d open statements or %s MB of them. Prepare it again.")
              .formatted(IDLE_LIMIT.toHours(), MOST_STATEMENTS, CAPACITY_BYTES >> 20));
    }
    putLast(
        handle,
        new Entry(
            entry.prepared(),
            user,
            entry.holder(),
            entry.weight(),
            /* wasUsed= */ true,
            clock.instant()));
    if (entry.wasUsed()) {
      entry.holder().usedOnce.remove(handle);
    } else {
      entry.holder().usedOnce.add(handle);
    }
    return entry.prepared();
  }

  synchronized void remove(ByteString handle, String user) {
    Entry entry = entries.get(handle);
    if (entry != null && entry.user().equals(user)) {
      drop(handle);
    }
  }

  private void put(ByteString handle, Prepared prepared, String user, Object connection) {
    long size =
        prepared.promise().request().statement().toCommand().getSerializedSize()
                // Each set of values gets a ticket, which holds the statement.
                * Math.max(1L, prepared.values().size())
            + prepared.values().stream()
                .flatMap(List::stream)
                .mapToLong(value -> BYTES_PER_VALUE + value.getSerializedSize())
                .sum();
    if (size > CAPACITY_BYTES / 4) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement and its values are past the limit of %s MB for a prepared one. Run it without preparing, or upload the values as a table."
              .formatted((CAPACITY_BYTES / 4) >> 20));
    }
    if (entries.containsKey(handle)) {
      drop(handle);
    }
    int added = Math.max((int) size, CAPACITY_BYTES / MOST_STATEMENTS);
    while (weight + added > CAPACITY_BYTES) {
      Holder largest =
          Collections.max(holders.values(), Comparator.comparingLong(holder -> holder.weight));
      drop(
          (largest.usedOnce.isEmpty() ? largest.entries.sequencedKeySet() : largest.usedOnce)
              .getFirst());
    }
    Holder holder = holders.computeIfAbsent(connection, Holder::new);
    holder.weight += added;
    weight += added;
    putLast(
        handle, new Entry(prepared, user, holder, added, /* wasUsed= */ false, clock.instant()));
  }

  private void putLast(ByteString handle, Entry entry) {
    entries.putLast(handle, entry);
    entry.holder().entries.putLast(handle, entry);
  }

  private void expire() {
    Instant oldest = clock.instant().minus(IDLE_LIMIT);
    while (!entries.isEmpty() && entries.sequencedValues().getFirst().lastUse().isBefore(oldest)) {
      drop(entries.sequencedKeySet().getFirst());
    }
  }

  private void drop(ByteString handle) {
    Entry entry = Objects.requireNonNull(entries.remove(handle));
    Holder holder = entry.holder();
    holder.entries.remove(handle);
    holder.usedOnce.remove(handle);
    holder.weight -= entry.weight();
    weight -= entry.weight();
    if (holder.entries.isEmpty()) {
      holders.remove(holder.connection);
    }
  }
}
