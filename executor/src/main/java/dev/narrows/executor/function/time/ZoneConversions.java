package dev.narrows.executor.function.time;

import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;

/** Between instants and the wall-clock times of a zone. An infinity stays one. */
final class ZoneConversions {
  private ZoneConversions() {}

  @ScalarFunction("assume_timezone(timestamp_local, string) -> timestamp_tz")
  static long toInstant(long local, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    Zone found = zones.named(zone, failures);
    return TimeConstructors.isFiniteTimestamp(local)
        ? found.toInstant(local, ticks, failures)
        : local;
  }

  @ScalarFunction("assume_timezone(date, string) -> timestamp_tz")
  static long midnight(long date, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    return toInstant(ticks.at(date, 0, failures), zone, zones, ticks, failures);
  }

  @ScalarFunction("local_timestamp(timestamp_tz, string) -> timestamp_local")
  static long toLocal(long instant, Text zone, TimeZones zones, Ticks ticks, Failures failures) {
    Zone found = zones.named(zone, failures);
    return TimeConstructors.isFiniteTimestamp(instant)
        ? found.toLocal(instant, ticks, failures)
        : instant;
  }
}
