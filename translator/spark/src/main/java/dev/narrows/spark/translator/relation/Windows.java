package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.Columns;
import dev.narrows.spark.translator.aggregate.DecimalSums;
import dev.narrows.spark.translator.aggregate.Over;
import dev.narrows.spark.translator.aggregate.WindowFunctions;
import dev.narrows.spark.translator.expression.PlanScope;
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

/** Spark's window operator, whose columns are expressions over window calls. */
public final class Windows {
  private Windows() {}

  /** Gives the input's columns, and then one for each call. */
  public static Step of(List<NamedExpression> calls, List<Attribute> input, PlanScope plan) {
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
                            new Over(call.windowSpec(), rows, prepared, computed),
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

  private static Rel after(Rel input, int inputWidth, List<Term> columns, List<Term> added) {
    return Rels.project(
        input, inputWidth, Stream.concat(columns.stream(), added.stream()).toList());
  }
}
