package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.differential.Comparison;
import dev.narrows.spark.translator.expression.Scala;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.junit.jupiter.api.Test;
import scala.Option;

/** The texts that {@code show()} makes of each column, for which SQL has no function. */
class ShowTest {
  private static final String VALUES =
      """
      SELECT flat.*, flat, array(flat, NULL), map(id, array(flat.bytes), -1, NULL)
      FROM (
        SELECT id, IF(id = 0, NULL, struct(
          id > 1, tinyint(id), id / 3, float(id * 1e10), CAST(id / 1e9 AS DECIMAL(20, 12)),
          nullif(string(id), '2'), unhex(repeat('fe', int(id))) AS bytes, NULL,
          date_from_unix_date(int(id)), timestamp_micros(id), CAST(timestamp_seconds(id) AS TIMESTAMP_NTZ),
          make_ym_interval(int(id), 1), make_dt_interval(int(-id), 1), slice(array(1), 1, int(id % 2))
        )) AS flat
        FROM range(4)
      )
      """;

  @Test
  void showsEveryTypeAsSparkDoes() {
    String zone = "Asia/Kolkata";
    SparkSession session =
        Sessions.with(
            Sessions.QUICK,
            Map.of(
                "spark.sql.session.timeZone",
                zone,
                "spark.sql.legacy.castComplexTypesToString.enabled",
                "true"));
    Dataset<Row> values = session.sql(VALUES);
    Column[] texts =
        Scala.<Attribute>list(values.queryExecution().analyzed().output()).stream()
            .map(column -> ExpressionUtils.column(new ToPrettyString(column, Option.apply(zone))))
            .toArray(Column[]::new);

    Comparison comparison = Comparison.of(values.select(texts));

    assertThat(comparison.ours().failed()).as("%s", comparison.ours()).isFalse();
    assertThat(comparison.difference()).isEmpty();
    assertThat(comparison.isOffloadedWhole()).as("%s", comparison.reasons()).isTrue();
  }
}
