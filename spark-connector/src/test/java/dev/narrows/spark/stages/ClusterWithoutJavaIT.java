package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The driver of a cluster learns only from its executors that they can have no server. */
@Timeout(300)
class ClusterWithoutJavaIT {
  private static final String SUMS = "SELECT id % 2, sum(id) FROM range(0, 100, 1, 2) GROUP BY 1";

  @Test
  void sparkRunsWhatWasPlannedAlreadyAndAllThatFollows() throws Exception {
    String noJava = Sessions.temporaryFolder().toString();
    try (Cluster cluster =
        Cluster.start(Map.of("spark.narrows.java", noJava, Settings.MODE, "stages"))) {
      SparkSession session = cluster.session();
      session.conf().set("spark.sql.adaptive.enabled", false);
      Dataset<Row> early = session.sql(SUMS);
      assertThat(Plans.rows(early)).containsExactlyInAnyOrder("[0,2450]", "[1,2500]");

      Dataset<Row> later = session.sql(SUMS);
      assertThat(Plans.rows(later)).containsExactlyInAnyOrder("[0,2450]", "[1,2500]");
      assertThat(Plans.nodes(later)).noneMatch(node -> node.startsWith("Narrows"));
      assertThat(Plans.reasons(later)).anyMatch(reason -> reason.contains("no Java 25"));
      assertThat(Cluster.servers()).isEmpty();
    }
  }
}
