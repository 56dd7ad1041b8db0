package dev.narrows.spark.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Settings;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;

/** Which halves of Spark's aggregates are ours, in stages mode. */
public enum Halves {
  BOTH(true, true),
  PARTIAL(true, false),
  FINAL(false, true);

  private final boolean ownsPartial;
  private final boolean ownsFinal;

  Halves(boolean ownsPartial, boolean ownsFinal) {
    this.ownsPartial = ownsPartial;
    this.ownsFinal = ownsFinal;
  }

  /** Each final half gets the buffers of three tasks. */
  public Map<String, String> settings() {
    return Map.of(
        Settings.MODE,
        "stages",
        Switches.OPERATOR + "PartialAggregate",
        String.valueOf(ownsPartial),
        Switches.OPERATOR + "FinalAggregate",
        String.valueOf(ownsFinal),
        "spark.sql.leafNodeDefaultParallelism",
        "3",
        "spark.sql.adaptive.enabled",
        "false");
  }

  /** Asserts that Spark has kept the halves that are not ours, and no other. */
  public void assertPlaced(Comparison comparison) {
    List<Boolean> expected =
        aggregatesOf(comparison.sparks().plan())
            .filter(this::staysInSpark)
            .map(Halves::givesBuffers)
            .toList();
    assertThat(aggregatesOf(comparison.ours().plan()).map(Halves::givesBuffers))
        .as("Whether each aggregate in Spark is partial, with the reasons %s", comparison.reasons())
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  /** An aggregate right above one of Spark's, as in the plans for DISTINCT, stays with it. */
  private boolean staysInSpark(BaseAggregateExec node) {
    return !(givesBuffers(node) ? ownsPartial : ownsFinal)
        || (node.child() instanceof BaseAggregateExec below && staysInSpark(below));
  }

  private static Stream<BaseAggregateExec> aggregatesOf(SparkPlan plan) {
    return Fallbacks.nodes(plan).stream()
        .filter(BaseAggregateExec.class::isInstance)
        .map(BaseAggregateExec.class::cast);
  }

  private static boolean givesBuffers(BaseAggregateExec node) {
    return Scala.<AggregateExpression>list(node.aggregateExpressions()).stream()
        .map(AggregateExpression::mode)
        .anyMatch(mode -> mode.equals(Partial$.MODULE$) || mode.equals(PartialMerge$.MODULE$));
  }
}
