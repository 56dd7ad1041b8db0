package dev.narrows.spark.time;

import dev.narrows.spark.differential.ExpressionCase.Expectation;
import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares with Spark around each change of a zone's offset. With -Dzones=all, in every zone. */
class TimeZonesIT {
  private static final long HOUR = TimeUnit.HOURS.toMicros(1);
  private static final long DAY = TimeUnit.DAYS.toMicros(1);
  private static final long[] DISTANCES = {
    -31 * DAY,
    -DAY,
    -DAY + HOUR / 4,
    -HOUR / 4,
    -1,
    0,
    HOUR / 4,
    2 * HOUR,
    DAY - HOUR / 4,
    DAY + HOUR / 4,
    9 * DAY
  };

  private static final String[] EXPRESSIONS = {
    "cast(c AS string)",
    "cast(cast(c AS date) AS timestamp)",
    "cast(cast(c AS timestamp_ntz) + INTERVAL 30 MINUTE AS timestamp)",
    "cast(cast(cast(c AS timestamp_ntz) + INTERVAL 30 MINUTE AS string) AS timestamp)",
    "to_timestamp(date_format(cast(c AS timestamp_ntz), 'yyyy DDD HH:mm'), 'yyyy DDD HH:mm')",
    "date_format(c, 'HH:mm:ss XXXXX')",
    "hour(c) * 100 + minute(c)",
    "extract(SECOND FROM c)",
    "date_trunc('SECOND', c)",
    "date_trunc('MINUTE', c)",
    "date_trunc('HOUR', c)",
    "date_trunc('DAY', c)",
    "date_trunc('WEEK', c)",
    "date_trunc('MONTH', c)",
    "date_trunc('YEAR', c)",
    "c + INTERVAL 1 DAY",
    "c - INTERVAL 25 HOUR",
    "c + INTERVAL 1 MONTH",
    "c - TIMESTAMP'2000-01-01 00:00:00'",
    "timestampadd(HOUR, 24, c)",
    "timestampdiff(DAY, c, c + INTERVAL 23 HOUR)",
    "months_between(c, TIMESTAMP'2000-01-15 00:00:00', false)",
    "to_utc_timestamp(c, current_timezone())"
  };

  /**
   * The first three have had their rules corrected lately, so two Javas tend to disagree on them.
   */
  private static final String ZONES =
      "Asia/Tehran America/Tijuana Europe/Chisinau America/Sao_Paulo America/Havana America/Toronto"
          + " America/St_Johns Pacific/Apia Australia/Lord_Howe Africa/Monrovia Africa/Casablanca"
          + " Europe/Dublin Asia/Manila Antarctica/Troll EST";

  @TestFactory
  Stream<DynamicTest> givesSparksValues() {
    Stream<String> zones =
        Objects.equals(System.getProperty("zones"), "all")
            ? ZoneId.getAvailableZoneIds().stream().sorted()
            : Stream.of(ZONES.split(" "));
    return zones.map(zone -> DynamicTest.dynamicTest(zone, () -> compare(zone)));
  }

  private static void compare(String zone) {
    ZoneRules rules = ZoneId.of(zone, ZoneId.SHORT_IDS).getRules();
    Stream<ZoneOffsetTransition> yearly =
        Stream.of(2030, 2499, 2500, 12_345)
            .flatMap(
                year ->
                    rules.getTransitionRules().stream().map(rule -> rule.createTransition(year)));
    Stream<Long> instants =
        Stream.concat(
                Stream.of(Instant.EPOCH),
                Stream.concat(rules.getTransitions().stream(), yearly)
                    .map(ZoneOffsetTransition::getInstant))
            .map(change -> TimeUnit.SECONDS.toMicros(change.getEpochSecond()))
            .flatMap(change -> LongStream.of(DISTANCES).mapToObj(distance -> change + distance));
    new GeneratedRows("timestamp", instants)
        .compare(Expectation.OFFLOADED, Map.of("spark.sql.session.timeZone", zone), EXPRESSIONS);
  }
}
