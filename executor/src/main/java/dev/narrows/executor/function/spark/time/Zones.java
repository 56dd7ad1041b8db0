package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.extensions.SparkZones;
import dev.narrows.extensions.ZoneRulesText;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * As a setting, finds the zones that a plan has {@linkplain SparkZones#pin pinned}. An empty text
 * stands for a name that Spark does not know.
 */
final class Zones {
  private final TextCache<Optional<Zone>> pinned;

  private Zones(boolean isConstant) {
    pinned = new TextCache<>(isConstant, Zones::unpin);
  }

  /** A zone is a string, and never the first argument. */
  static Zones of(KernelContext context) {
    List<Type> types = context.binding().argumentTypes();
    return new Zones(
        IntStream.range(1, types.size())
            .filter(index -> types.get(index).equals(Type.STRING))
            .allMatch(index -> context.literals().get(index).isPresent()));
  }

  /** For a function that prepares its work for one zone. */
  static Zone ofLastArgument(KernelContext context) {
    return context
        .literals()
        .getLast()
        .flatMap(value -> value instanceof Value.OfBytes pin ? unpin(pin.text()) : Optional.empty())
        .orElseThrow(() -> QueryException.unsupported("A time zone that is not a literal"));
  }

  /** For a zone that is known to exist, as a session's is. */
  Zone get(Text pin) {
    return pinned.get(pin).orElseThrow(() -> QueryException.unsupported("A zone without a name"));
  }

  Zone get(Text pin, Failures failures) {
    Optional<Zone> zone = pinned.get(pin);
    if (zone.isEmpty()) {
      failures.mark(Failure.TIME_ZONE);
    }
    return zone.orElse(Zone.UTC);
  }

  static Optional<ZoneId> parse(String name) {
    try {
      return Optional.of(ZoneId.of(name));
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }

  /** For what only the JDK can do, which it does by its own rules. */
  static ZoneId idOf(Zone zone) {
    return zone.id().orElseThrow(() -> differs("of the session"));
  }

  static QueryException differs(String name) {
    return new QueryException(
        ErrorCode.UNSUPPORTED,
        "Spark's Java and the server's have different rules for the time zone "
            + name
            + ". Update both");
  }

  private static Optional<Zone> unpin(String pin) {
    if (pin.isEmpty()) {
      return Optional.empty();
    }
    String[] parts = pin.split(SparkZones.SEPARATOR, 3);
    Optional<ZoneId> own = parse(parts[0]).filter(id -> pin.startsWith(SparkZones.pin(id)));
    if (own.isPresent()) {
      return own.map(Zone::of);
    }
    if (parts.length < 3) {
      throw differs(parts[0]);
    }
    try {
      return Optional.of(Zone.of(ZoneRulesText.read(parts[2])));
    } catch (IllegalArgumentException | DateTimeException malformed) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE,
          "The rules of the time zone " + parts[0] + " are malformed: " + malformed.getMessage());
    }
  }
}
