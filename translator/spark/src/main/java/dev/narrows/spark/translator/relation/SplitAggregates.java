package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.BufferTable;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Final$;
import org.apache.spark.sql.catalyst.expressions.aggregate.Partial$;
import org.apache.spark.sql.catalyst.expressions.aggregate.PartialMerge$;
import org.apache.spark.sql.execution.aggregate.BaseAggregateExec;
import org.apache.spark.sql.execution.aggregate.HashAggregateExec;
import org.apache.spark.sql.execution.aggregate.ObjectHashAggregateExec;
import org.apache.spark.sql.execution.aggregate.SortAggregateExec;

/**
 * Spark's physical aggregates. Each function of one reads rows or buffers, and gives a buffer or
 * its result. The buffers are Spark's own, so the node on their other side may be Spark's.
 */
public final class SplitAggregates {
  private static final Set<Class<?>> KINDS =
      Set.of(HashAggregateExec.class, ObjectHashAggregateExec.class, SortAggregateExec.class);

  private SplitAggregates() {}

  /** The groups come in no particular order, even those of a {@link SortAggregateExec}. */
  public static Step of(BaseAggregateExec node, PlanScope plan) {
    Unsupported.when(!KINDS.contains(node.getClass()), "This kind of aggregate");
    Unsupported.when(node.isStreaming(), "An aggregate of a stream");
    List<AggregateExpression> calls = Scala.list(node.aggregateExpressions());
    boolean givesBuffers = calls.stream().anyMatch(SplitAggregates::givesBuffer);
    Unsupported.when(
        givesBuffers && !calls.stream().allMatch(SplitAggregates::givesBuffer),
        "An aggregate that gives both buffers and results");
    plan.switches().requireOperator(givesBuffers ? "PartialAggregate" : "FinalAggregate");

    List<Attribute> input = Scala.list(node.child().output());
    Scope rows = plan.over(input);
    // Spark's planner has made the zeros in the keys positive.
    List<NamedExpression> keys = Scala.list(node.groupingExpressions());
    Grouping grouping = new Grouping(rows, input.size(), terms(keys, rows));
    BufferTable functions = new BufferTable(rows, grouping, plan.switches());

    List<Term> fields = new ArrayList<>(grouping.keyFields());
    int offset = node.initialInputBufferOffset();
    for (AggregateExpression call : calls) {
      if (readsBuffer(call)) {
        int end = offset + call.aggregateFunction().aggBufferAttributes().size();
        List<Term> buffer = Rels.fields(input).subList(offset, end);
        offset = end;
        fields.addAll(
            givesBuffers ? functions.merge(call, buffer) : List.of(functions.finish(call, buffer)));
      } else {
        fields.addAll(givesBuffers ? functions.fill(call) : List.of(functions.complete(call)));
      }
    }
    return grouping.giving(givesBuffers ? fields : results(node, fields, plan));
  }

  /**
   * Whether the order of the input's rows can show in the result, other than in the last digits of
   * floating-point arithmetic.
   */
  public static boolean dependsOnOrder(BaseAggregateExec node) {
    return Scala.list(node.aggregateExpressions()).stream()
        .anyMatch(call -> BufferTable.dependsOnOrder(call.aggregateFunction()));
  }

  /** The fields are the keys, and then the functions' results. */
  private static List<Term> results(BaseAggregateExec node, List<Term> fields, PlanScope plan) {
    List<NamedExpression> columns = Scala.list(node.groupingExpressions());
    columns.addAll(Scala.list(node.aggregateAttributes()));
    Map<ExprId, Term> known = new HashMap<>();
    for (int index = 0; index < fields.size(); index++) {
      known.putIfAbsent(columns.get(index).exprId(), fields.get(index));
    }
    Scope groups =
        plan.over(List.of())
            .knowing(
                expression ->
                    expression instanceof Attribute column
                        ? Optional.ofNullable(known.get(column.exprId()))
                        : Optional.empty());
    return terms(Scala.list(node.resultExpressions()), groups);
  }

  private static List<Term> terms(List<NamedExpression> expressions, Scope scope) {
    return expressions.stream().map(each -> scope.term((Expression) each)).toList();
  }

  private static boolean readsBuffer(AggregateExpression call) {
    return call.mode().equals(PartialMerge$.MODULE$) || call.mode().equals(Final$.MODULE$);
  }

  private static boolean givesBuffer(AggregateExpression call) {
    return call.mode().equals(Partial$.MODULE$) || call.mode().equals(PartialMerge$.MODULE$);
  }
}
