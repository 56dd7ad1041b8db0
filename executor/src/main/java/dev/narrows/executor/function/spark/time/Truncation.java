package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Spark's trunc and date_trunc. A unit that they do not know gives NULL. */
final class Truncation {
  private static final Map<String, String> ALIASES =
      Map.of("DD", "DAY", "MM", "MONTH", "MON", "MONTH", "YY", "YEAR", "YYYY", "YEAR");

  private Truncation() {}

  record Units(TextCache<Optional<Unit>> named) {
    static Units of(KernelContext context) {
      return new Units(new TextCache<>(TextCache.hasConstantFormat(context), Units::find));
    }

    private static Optional<Unit> find(String written) {
      String upper = written.toUpperCase(Locale.ROOT);
      String name = ALIASES.getOrDefault(upper, upper);
      return Stream.of(Unit.values()).filter(unit -> unit.name().equals(name)).findFirst();
    }
  }

  @ScalarFunction("spark_trunc(date, string) -> date")
  static long date(long date, Text name, Units units, LongRange range, Failures failures) {
    Optional<Unit> unit = units.named().get(name);
    return unit.isPresent() && unit.get().compareTo(Unit.WEEK) >= 0
        ? range.fit(firstDay(date, unit.get()), failures)
        : failures.fail(Failure.NO_RESULT);
  }

  @ScalarFunction("spark_date_trunc(timestamp_tz, string, string) -> timestamp_tz")
  static long timestamp(
      long value, Text name, Text pin, Units units, Zones zones, Failures failures) {
    Optional<Unit> unit = units.named().get(name);
    if (unit.isEmpty()) {
      return failures.fail(Failure.NO_RESULT);
    }
    Zone zone = zones.get(pin);
    long instant = Micros.second(value);
    int offset = zone.offsetAt(instant);
    long local = instant + offset;
    long start =
        switch (unit.get()) {
          case MICROSECOND, MILLISECOND, SECOND -> instant;
          case MINUTE -> WallClock.instantOf(local - Math.floorMod(local, 60), offset, zone);
          case HOUR -> WallClock.instantOf(local - Math.floorMod(local, 3600), offset, zone);
          case DAY -> WallClock.instantOf(local - WallClock.secondOfDay(local), offset, zone);
          default ->
              zone.firstInstantFrom(firstDay(WallClock.day(local), unit.get()) * SECONDS_PER_DAY);
        };
    return Micros.of(start, keptFraction(Micros.fraction(value), unit.get()), failures);
  }

  private static long keptFraction(long fraction, Unit unit) {
    return switch (unit) {
      case MICROSECOND -> fraction;
      case MILLISECOND -> fraction - fraction % Micros.PER_MILLISECOND;
      default -> 0;
    };
  }

  private static long firstDay(long date, Unit unit) {
    return switch (unit) {
      case WEEK -> date - Calendar.dayOfWeek(date);
      case MONTH -> date - Calendar.dayOfMonth(date) + 1;
      case QUARTER -> Calendar.days(Calendar.year(date), (Calendar.month(date) - 1) / 3 * 3 + 1, 1);
      case YEAR -> date - Calendar.dayOfYear(date);
      default -> date;
    };
  }
}
