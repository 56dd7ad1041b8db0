package dev.narrows.spark.stages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Plans;
import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** A join that stays in Spark, above a broadcast of ours. */
class SparksJoinTest {
  @Test
  void generatedCodeReadsOurBroadcast() {
    Dataset<Row> joined =
        Sessions.with(Map.of(Settings.MODE, "stages"))
            .sql(
                """
                SELECT /*+ BROADCAST(few) */ id
                FROM (SELECT id FROM range(9) WHERE rand(1) < 2 + id)
                JOIN (SELECT id * 4 AS id FROM range(5)) few USING (id)
                """);
    assertThat(Plans.rows(joined)).containsExactlyInAnyOrder("[0]", "[4]", "[8]");
    assertThat(Plans.nodes(joined))
        .contains("BroadcastHashJoin")
        .anyMatch(node -> node.startsWith("NarrowsBroadcast"));
  }
}
