package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.AggregateTable;
import dev.narrows.spark.translator.aggregate.DecimalSums;
import dev.narrows.spark.translator.aggregate.Zeros;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SessionWindow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;

/** Spark's logical aggregate: a grouping, and then the results as expressions over its output. */
public final class Aggregates {
  private Aggregates() {}

  public static Step of(
      List<Expression> keys, List<NamedExpression> results, List<Attribute> input, PlanScope plan) {
    Unsupported.when(keys.stream().anyMatch(Aggregates::isSession), "Grouping by session_window");
    Scope rows = plan.over(input);
    Grouping grouping = new Grouping(rows, input.size(), rows.terms(keys));
    Map<Expression, Term> keyFields = new HashMap<>();
    for (int index = 0; index < keys.size(); index++) {
      Expression key = keys.get(index) instanceof Alias alias ? alias.child() : keys.get(index);
      keyFields.put(
          key.canonicalized(), Zeros.unsignedWithin(grouping.keyFields().get(index), rows));
    }
    Scope groups =
        plan.over(List.of())
            .knowing(
                expression ->
                    DecimalSums.restored(expression) instanceof AggregateExpression call
                        ? Optional.of(
                            AggregateTable.translate(call, rows, grouping, plan.switches()))
                        : Optional.ofNullable(keyFields.get(expression.canonicalized())));
    return grouping.giving(
        results.stream().map(result -> groups.term((Expression) result)).toList());
  }

  /** Spark merges the sessions that overlap, and only this mark on the key says so. */
  private static boolean isSession(Expression key) {
    return key instanceof NamedExpression named
        && named.metadata().contains(SessionWindow.marker());
  }
}
