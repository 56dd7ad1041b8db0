package dev.narrows.spark.translator.expression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;

/**
 * What the expressions of one plan share.
 *
 * @param subqueries translates a subquery, or throws {@link Unsupported}
 */
public record PlanScope(
    ExpressionTable table,
    Switches switches,
    Declarations declarations,
    Function<PlanExpression<?>, Term> subqueries) {
  /** The scope of expressions that read these columns, which are the fields of their input. */
  public Scope over(List<? extends Attribute> columns) {
    Map<ExprId, Term> fields = new HashMap<>();
    for (int index = 0; index < columns.size(); index++) {
      fields.putIfAbsent(
          columns.get(index).exprId(), Terms.field(index, columns.get(index).dataType()));
    }
    return new Scope(this, fields);
  }
}
