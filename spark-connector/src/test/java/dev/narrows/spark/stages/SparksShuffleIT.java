package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Set-ups in which map outputs are not plain files of Spark's sort shuffle. */
class SparksShuffleIT {
  /** Narrows cannot know what a subclass does with its files. */
  public static class OtherManager extends SortShuffleManager {
    public OtherManager(SparkConf conf) {
      super(conf);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "spark.io.encryption.enabled, true",
    "spark.shuffle.manager, dev.narrows.spark.stages.SparksShuffleIT$OtherManager"
  })
  void sparkShufflesTheRowsBetweenOurOperators(String setting, String value) throws IOException {
    Sessions.stop();
    try (SparkSession session =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.plugins", "dev.narrows.spark.NarrowsPlugin")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config(setting, value)
            .config(Settings.MODE, "stages")
            .config(Settings.RERUN, false)
            .getOrCreate()) {
      Dataset<Row> query =
          session.sql("SELECT id % 2, sum(id) FROM range(0, 100, 1, 2) GROUP BY 1");

      assertThat(Plans.rows(query)).containsExactlyInAnyOrder("[0,2450]", "[1,2500]");
      assertThat(Plans.nodes(query))
          .containsSubsequence("NarrowsAggregate", "Exchange", "NarrowsAggregate");
      assertThat(Plans.reasons(query)).singleElement().asString().contains("encryption");
    }
  }
}
