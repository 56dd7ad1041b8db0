package dev.narrows.spark.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Suites;
import dev.narrows.spark.scan.BothWays.Fate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The awkward Parquet files of Spark's own tests. */
class SparksFilesIT {
  private static final Path FOLDER = Suites.FOLDER.resolve("test-data").toAbsolutePath();

  /** Of the files whose schema Spark cannot infer. It fails to read them with these, too. */
  private static final Map<String, String> SCHEMAS =
      Map.of(
          "group-field-with-enum-as-logical-annotation.parquet",
          "my_list array<string>",
          "interval-using-fixed-len-byte-array.parquet",
          "my_list array<binary>");

  private final BothWays both = new BothWays();

  @Test
  void givesSparksRowsForEachFile() throws IOException {
    both.set("spark.sql.legacy.parquet.nanosAsLong", "true");
    Map<String, Fate> notOffloaded = new TreeMap<>();
    List<Path> files = files(".*\\.parq(uet)?");
    for (Path file : files) {
      String name = String.valueOf(file.getFileName());
      Fate fate =
          SCHEMAS.containsKey(name)
              ? both.read(file.toString(), SCHEMAS.get(name))
              : both.run(both.spark.read().parquet(file.toString()));
      notOffloaded.put(name, fate);
    }
    assertThat(notOffloaded).hasSize(40);
    notOffloaded.values().removeIf(Fate.OFFLOADED::equals);
    assertThat(notOffloaded)
        .containsOnlyKeys(SCHEMAS.keySet())
        .allSatisfy((name, fate) -> assertThat(fate).isEqualTo(Fate.FAILED));
  }

  @ParameterizedTest
  @ValueSource(strings = {"LEGACY", "EXCEPTION"})
  void rebasesByTheFooterOrElseByTheOption(String mode) throws IOException {
    TimeZone usual = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/Los_Angeles"));
    try {
      for (Path file : files("before_1582.*parquet")) {
        Dataset<Row> rows =
            both.spark
                .read()
                .option("datetimeRebaseMode", mode)
                .option("int96RebaseMode", mode)
                .parquet(file.toString());
        boolean fails = mode.equals("EXCEPTION") && file.toString().contains("v2_4_5");
        assertThat(both.run(rows)).as("%s", file).isEqualTo(fails ? Fate.FAILED : Fate.OFFLOADED);
      }
    } finally {
      TimeZone.setDefault(usual);
    }
  }

  @Test
  void takesImpalasTimestampsForClockTimes() {
    both.set("spark.sql.parquet.int96TimestampConversion", "true");
    for (String zone : List.of("UTC", "America/Los_Angeles", "+05:45")) {
      both.set("spark.sql.session.timeZone", zone);
      Dataset<Row> rows = both.spark.read().parquet(FOLDER + "/impala_timestamp.parq");
      assertThat(both.run(rows)).isEqualTo(Fate.OFFLOADED);
    }
  }

  private static List<Path> files(String pattern) throws IOException {
    try (Stream<Path> all = Files.list(FOLDER)) {
      return all.filter(file -> String.valueOf(file.getFileName()).matches(pattern)).toList();
    }
  }
}
