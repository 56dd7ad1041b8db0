package dev.narrows.spark.time;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.differential.CaseTable;
import dev.narrows.spark.differential.ExpressionCase.Expectation;
import dev.narrows.spark.differential.ScalarCheck;
import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.classic.Dataset;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.types.StructType;

/** One column, named c, with more values than a line in {@code expressions} could list. */
record GeneratedRows(String type, Stream<?> values) {
  /** Compares the expressions with Spark's, with ANSI off. */
  void compare(Expectation expectation, Map<String, String> settings, String... expressions) {
    StructType schema = new StructType().add("c", type).add("g", "int").add("id", "int");
    List<InternalRow> rows =
        values
            .<InternalRow>map(value -> new GenericInternalRow(new Object[] {value, 0, 0}))
            .toList();
    CaseTable table = new CaseTable(Scala.list(DataTypeUtils.toAttributes(schema)), rows);
    SparkSession session =
        Sessions.with(
            Sessions.NO_FOLDING,
            Sessions.QUICK,
            Map.of("spark.sql.ansi.enabled", "false"),
            settings);
    SparkSession.setActiveSession(session);
    try {
      LogicalPlan plan =
          Dataset.ofRows(session, table.relation())
              .selectExpr(expressions)
              .queryExecution()
              .optimizedPlan();
      new ScalarCheck(expectation, new Random(0)).run(plan, table);
    } finally {
      SparkSession.clearActiveSession();
    }
  }
}
