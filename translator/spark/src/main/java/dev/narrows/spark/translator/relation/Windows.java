package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.Columns;
import dev.narrows.spark.translator.aggregate.DecimalSums;
import dev.narrows.spark.translator.aggregate.Over;
import dev.narrows.spark.translator.aggregate.WindowFunctions;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import io.substrait.proto.Rel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.plans.logical.Window;

/** Spark's window operator, whose columns are expressions over window calls. */
public final class Windows {
  private Windows() {}

  /** Gives the input's columns, and then one for each call. */
  public static Step of(Window node, List<Attribute> input, PlanScope plan) {
    List<NamedExpression> calls = Scala.list(node.windowExpressions());
    int width = input.size();
    Scope rows = plan.over(input);
    Columns<Term> prepared = new Columns<>(width);
    Columns<Term> computed = new Columns<>(width);
    Scope windowed =
        rows.knowing(
            expression ->
                DecimalSums.restored(expression) instanceof WindowExpression call
                    ? Optional.of(
                        WindowFunctions.translate(
                            call.windowFunction(),
                            new Over(windowOf(call, node), rows, prepared, computed),
                            plan.switches()))
                    : Optional.empty());
    List<Term> columns = Rels.fields(input);
    List<Term> results = calls.stream().map(call -> windowed.term((Expression) call)).toList();
    return inputs -> {
      Rel below = Rels.extend(inputs.get(0), prepared.computed());
      Rel window = after(below, prepared.width(), columns, computed.computed());
      return after(window, computed.width(), columns, results);
    };
  }

  /**
   * Only the frame is the call's: decorrelation adds keys to the operator, and not to its calls.
   */
  private static WindowSpecDefinition windowOf(WindowExpression call, Window node) {
    return new WindowSpecDefinition(
        node.partitionSpec(), node.orderSpec(), call.windowSpec().frameSpecification());
  }

  private static Rel after(Rel input, int inputWidth, List<Term> columns, List<Term> added) {
    return Rels.project(
        input, inputWidth, Stream.concat(columns.stream(), added.stream()).toList());
  }
}
