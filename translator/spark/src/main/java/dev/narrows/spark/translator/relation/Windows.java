package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.Columns;
import dev.narrows.spark.translator.aggregate.DecimalSums;
import dev.narrows.spark.translator.aggregate.Over;
import dev.narrows.spark.translator.aggregate.WindowFunctions;
import dev.narrows.spark.translator.expression.Aliases;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import io.substrait.proto.Rel;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CurrentRow$;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.UnboundedPreceding$;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.WindowFrame;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.execution.window.WindowGroupLimitExec;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.Seq;

/** Spark's window operator, whose columns are expressions over window calls. */
public final class Windows {
  private Windows() {}

  /** Gives the input's columns, and then one for each call. */
  public static Step of(Window node, List<Attribute> input, PlanScope plan) {
    return of(
        Scala.list(node.windowExpressions()), node.partitionSpec(), node.orderSpec(), input, plan);
  }

  public static Step of(WindowExec node, PlanScope plan) {
    return of(
        Scala.list(node.windowExpression()),
        node.partitionSpec(),
        node.orderSpec(),
        Scala.list(node.child().output()),
        plan);
  }

  /** Keeps the rows that rank within the limit. */
  public static Step of(WindowGroupLimitExec node, PlanScope plan) {
    List<Attribute> input = Scala.list(node.child().output());
    NamedExpression rank = running(node.rankLikeFunction(), node.partitionSpec(), node.orderSpec());
    Step ranked = of(List.of(rank), node.partitionSpec(), node.orderSpec(), input, plan);
    Term isWithin =
        plan.over(List.of())
            .test(
                "lte", Terms.field(input.size(), DataTypes.IntegerType), Literals.of(node.limit()));
    return inputs ->
        Rels.project(
            Rels.filter(ranked.over(inputs), isWithin), input.size() + 1, Rels.fields(input));
  }

  /** A call over the rows up to the present one, as a ranking function's is. */
  public static NamedExpression running(
      Expression function, Seq<Expression> keys, Seq<SortOrder> order) {
    WindowFrame frame =
        new SpecifiedWindowFrame(
            RowFrame$.MODULE$, UnboundedPreceding$.MODULE$, CurrentRow$.MODULE$);
    return Aliases.of(new WindowExpression(function, new WindowSpecDefinition(keys, order, frame)));
  }

  /**
   * Only the frame is a call's own: decorrelation adds keys to the operator, and not to its calls.
   */
  private static Step of(
      List<NamedExpression> calls,
      Seq<Expression> keys,
      Seq<SortOrder> order,
      List<Attribute> input,
      PlanScope plan) {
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
                            new Over(
                                new WindowSpecDefinition(
                                    keys, order, call.windowSpec().frameSpecification()),
                                rows,
                                prepared,
                                computed),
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
