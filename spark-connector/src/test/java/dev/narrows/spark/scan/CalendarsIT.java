package dev.narrows.spark.scan;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ancient dates and times, as Spark writes them for its older versions. */
class CalendarsIT {
  /** From before the year 1 to after 1900, and hour by hour through the days that 1582 lacks. */
  private static final String ANCIENT =
      """
      SELECT t, date(t) d, array(named_struct('t', t, 'd', date(t))) nested
      FROM (
        SELECT timestamp_micros(
          if(id < 1000, -66000000000000000 + id * 66000000012345, -12221000000000000 + (id - 1000) * 3600000000)) t
        FROM range(0, 1600, 1, 1))\
      """;

  @TempDir Path folder;
  private final BothWays both = new BothWays();

  @ParameterizedTest
  @CsvSource({
    "INT96, America/Los_Angeles",
    "TIMESTAMP_MICROS, Asia/Kolkata",
    "TIMESTAMP_MILLIS, Europe/Amsterdam",
    "TIMESTAMP_MICROS, +05:45",
    "INT96, PST"
  })
  void rebasesThemInTheZoneOfTheirWriter(String storage, String zone) {
    both.set("spark.sql.session.timeZone", zone);
    both.set("spark.sql.parquet.outputTimestampType", storage);
    for (String mode : List.of("LEGACY", "CORRECTED")) {
      both.set("spark.sql.parquet.datetimeRebaseModeInWrite", mode);
      both.set("spark.sql.parquet.int96RebaseModeInWrite", mode);
      both.write(ANCIENT, folder);
    }
    both.set("spark.sql.session.timeZone", "Asia/Tokyo");
    // The footers decide, whatever these say.
    both.set("spark.sql.parquet.datetimeRebaseModeInRead", "EXCEPTION");
    both.set("spark.sql.parquet.int96RebaseModeInRead", "EXCEPTION");
    both.set("spark.sql.parquet.int96AsTimestamp", "false");
    Dataset<Row> rows = both.spark.read().parquet(folder.toString());
    both.assertOffloaded(rows);
    both.assertOffloaded(rows.where("d < DATE '1000-01-01' AND t > TIMESTAMP '0500-01-01'"));
  }
}
