package dev.narrows.spark.time;

import dev.narrows.spark.differential.ExpressionCase.Expectation;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares with Spark how mistyped dates, times and intervals are read. */
class TimeTextsIT {
  private static final int TEXTS = Integer.getInteger("texts", 600);
  private static final String SLIPS = "0123456789000111  --::..++TZ\t/E";
  private static final Map<String, String> BERLIN =
      Map.of("spark.sql.session.timeZone", "Europe/Berlin");

  private final Random random = new Random(Long.getLong("seed", 0));

  @Test
  void castsToDatesAndTimestamps() {
    mistyped(
            "2020-02-29",
            "-2020-1-2 3:4:5",
            "2022-10-30T02:30:00.123456",
            "1999-12-31 23:59:59+01:00",
            "2020-01-02 03:04:05.6 UTC-3",
            "T1:02:03Z",
            "12:30:00.5",
            "2020")
        .compare(
            Expectation.OFFLOADED,
            BERLIN,
            "cast(c AS date)",
            "cast(c AS timestamp)",
            "cast(c AS timestamp_ntz)");
  }

  @ParameterizedTest
  @CsvSource({
    "YEAR, -178956970",
    "MONTH, 2147483647",
    "YEAR TO MONTH, -12-10",
    "DAY, 106751991",
    "HOUR, -2562047788",
    "MINUTE, 153722867280",
    "SECOND, -10.25",
    "DAY TO HOUR, 10 23",
    "DAY TO MINUTE, -1 2:03",
    "DAY TO SECOND, 106751991 04:00:54.775807",
    "HOUR TO MINUTE, 100:59",
    "HOUR TO SECOND, -0:00:00.5",
    "MINUTE TO SECOND, 61:01.000001"
  })
  void castsToIntervals(String fields, String text) {
    mistyped(text, text, "INTERVAL -'" + text + "' " + fields)
        .compare(Expectation.OFFLOADED, BERLIN, "try_cast(c AS INTERVAL " + fields + ")");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          yyyy-MM-dd HH:mm:ss | 2022-10-30 02:30:00
          yyyyMMddHHmmss | 20200229235959
          d/M/yyyy H:m | 1/12/2020 3:04
          dd MMM yyyy | 29 Feb 2020
          MMMM d, yy | March 4, 21
          MM-dd | 02-28
          yyyy-MM-dd'T'HH:mm:ss.SSS'Z' | 1999-12-31T23:59:59.120Z
          yyyy-MM-dd HH:mm:ss.SSSSSSXXX | 2020-01-02 03:04:05.123456+01:00
          h:mm a | 12:05 AM
          """)
  void readsByPatterns(String pattern, String text) {
    String arguments = "(c, \"" + pattern + "\")";
    mistyped(text)
        .compare(
            Expectation.OFFLOADED,
            BERLIN,
            "to_timestamp" + arguments,
            "to_timestamp_ntz" + arguments);
    for (String policy : new String[] {"LEGACY", "EXCEPTION"}) {
      Map<String, String> settings = Map.of("spark.sql.legacy.timeParserPolicy", policy);
      mistyped(TEXTS / 10, text).compare(Expectation.PARTLY, settings, "to_timestamp" + arguments);
    }
  }

  private GeneratedRows mistyped(String... texts) {
    return mistyped(TEXTS, texts);
  }

  private GeneratedRows mistyped(int count, String... texts) {
    Stream<UTF8String> values =
        Stream.of(texts)
            .flatMap(text -> Stream.generate(() -> mistype(text)).limit(count))
            .distinct()
            .map(UTF8String::fromString);
    return new GeneratedRows("string", values);
  }

  /** Each slip adds, drops or replaces a character. */
  private String mistype(String text) {
    StringBuilder typed = new StringBuilder(text);
    for (int slips = random.nextInt(4); slips > 0; slips--) {
      int place = random.nextInt(typed.length() + 1);
      int slip = random.nextInt(SLIPS.length());
      typed.replace(
          place,
          place + random.nextInt(2),
          random.nextInt(4) == 0 ? "" : SLIPS.substring(slip, slip + 1));
    }
    return typed.toString();
  }
}
