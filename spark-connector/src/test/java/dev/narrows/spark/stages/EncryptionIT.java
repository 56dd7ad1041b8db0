package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import java.io.IOException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class EncryptionIT {
  @Test
  void sparkShufflesTheRowsBetweenOurOperators() throws IOException {
    Sessions.stop();
    try (SparkSession session =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.plugins", "dev.narrows.spark.NarrowsPlugin")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.io.encryption.enabled", true)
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
