package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.generator.ScalarFunction;
import java.util.Optional;

/** Between instants, and the dates and times that they have in a zone. */
final class ZoneFunctions {
  private ZoneFunctions() {}

  @ScalarFunction("spark_pin_zone(string, binary) -> string")
  static void pin(Text name, Text unusedCatalog, ZoneCatalog catalog, TextWriter writer) {
    Optional<ZoneCatalog.Entry> entry = catalog.find(name);
    if (entry.isPresent()) {
      writer.append(entry.get().pin());
    }
  }

  /** An instant is the time on the clocks of UTC, so this also serves from and to instants. */
  @ScalarFunction(
      value = {
        "spark_convert_timezone(timestamp, string, string) -> timestamp_local",
        "spark_convert_timezone(timestamp, string, string) -> timestamp_tz"
      },
      options = Failures.ON_ERROR)
  static long convert(
      long value, Text source, Text target, Zones sources, Zones targets, Failures failures) {
    long instant = WallClock.instantOf(Micros.second(value), sources.get(source, failures));
    long local = instant + targets.get(target, failures).offsetAt(instant);
    return Micros.of(local, Micros.fraction(value), failures);
  }

  @ScalarFunction("spark_local_date(timestamp, string) -> date")
  static long date(long value, Text zone, Zones zones) {
    return WallClock.day(WallClock.at(value, zones.get(zone)));
  }

  @ScalarFunction("spark_time_of_day(timestamp, string) -> interval_day")
  static long timeOfDay(long value, Text zone, Zones zones) {
    long second = WallClock.secondOfDay(WallClock.at(value, zones.get(zone)));
    return second * Micros.PER_SECOND + Micros.fraction(value);
  }

  @ScalarFunction(
      value = {
        "spark_start_of_day(date, string) -> timestamp_tz",
        "spark_start_of_day(date, string) -> timestamp_local"
      },
      options = Failures.ON_ERROR)
  static long startOfDay(long date, Text zone, Zones zones, Failures failures) {
    return startOfDay(date, zones.get(zone), failures);
  }

  static long startOfDay(long date, Zone zone, Failures failures) {
    return Micros.of(zone.firstInstantFrom(date * SECONDS_PER_DAY), 0, failures);
  }
}
