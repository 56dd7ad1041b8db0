package dev.narrows.spark.verify;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.verify.Leeway.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Abs;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.CumeDist;
import org.apache.spark.sql.catalyst.expressions.Divide;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Multiply;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.RankLike;
import org.apache.spark.sql.catalyst.expressions.RowFrame$;
import org.apache.spark.sql.catalyst.expressions.Size;
import org.apache.spark.sql.catalyst.expressions.SortArray;
import org.apache.spark.sql.catalyst.expressions.SpecifiedWindowFrame;
import org.apache.spark.sql.catalyst.expressions.Sqrt;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Expand;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sample;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Tail;
import org.apache.spark.sql.catalyst.plans.logical.Union;
import org.apache.spark.sql.catalyst.plans.logical.Window;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/** Follows through a plan what depends on the order in which rows arrive. */
final class Leeways {
  private static final Set<String> CHOOSERS =
      Set.of(
          "First",
          "Last",
          "MinBy",
          "MaxBy",
          "MaxMinByK",
          "Mode",
          "ListAgg",
          "ApproximatePercentile",
          "HistogramNumeric",
          "ScalaAggregator",
          "ScalaUDAF");

  private final Map<ExprId, Leeway> columns = new HashMap<>();
  private Leeway rows = Leeway.NONE;

  Leeways(LogicalPlan plan) {
    visit(plan);
  }

  /** Other than none if the plan may give different rows altogether. */
  Leeway ofRows() {
    return rows;
  }

  Leeway of(Expression expression) {
    if (expression instanceof Attribute column) {
      return columns.getOrDefault(column.exprId(), Leeway.NONE);
    }
    if (expression instanceof SubqueryExpression subquery) {
      visit(subquery.plan());
      return widest(Scala.list(subquery.plan().output())).derived();
    }
    Leeway operands = widest(Scala.list(expression.children()));
    if (expression instanceof AggregateExpression call) {
      return ofAggregate(call.aggregateFunction(), operands);
    }
    if (expression instanceof WindowExpression window) {
      Leeway keys = of(window.windowSpec()).derived();
      return dependsOnTies(window)
          ? Leeway.any("A window function depends on the order of rows that tie")
          : of(window.windowFunction()).or(keys);
    }
    if (operands.is(Kind.ELEMENT_ORDER) && ignoresElementOrder(expression)) {
      return Leeway.NONE;
    }
    boolean kept =
        expression instanceof Alias || (operands.is(Kind.ROUNDING) && keepsDigits(expression));
    return kept ? operands : operands.derived();
  }

  static boolean isFloating(DataType type) {
    return type instanceof DoubleType || type instanceof FloatType;
  }

  static boolean isLimit(LogicalPlan plan) {
    return plan instanceof GlobalLimit || plan instanceof LocalLimit || plan instanceof Offset;
  }

  private void visit(LogicalPlan plan) {
    List<LogicalPlan> children = Scala.list(plan.children());
    children.forEach(this::visit);
    if (isLimit(plan) || plan instanceof Tail || plan instanceof Sample) {
      rows = rows.or(Leeway.any("A limit or a sample inside the query may choose other rows"));
    } else if (plan instanceof Project project) {
      define(Scala.list(project.projectList()));
    } else if (plan instanceof Aggregate aggregate) {
      rows = rows.or(widest(Scala.list(aggregate.groupingExpressions())).derived());
      define(Scala.list(aggregate.aggregateExpressions()));
    } else if (plan instanceof Window window) {
      define(Scala.list(window.windowExpressions()));
    } else if (plan instanceof Union) {
      children.forEach(child -> feed(plan, Scala.list(child.output())));
    } else if (plan instanceof Expand expand) {
      Scala.list(expand.projections()).forEach(row -> feed(plan, Scala.list(row)));
    } else if (!(plan instanceof Sort)) {
      rows = rows.or(widest(Scala.list(plan.expressions())).derived());
    }
  }

  private void define(List<NamedExpression> expressions) {
    expressions.forEach(named -> columns.put(named.exprId(), of((Expression) named)));
  }

  private void feed(LogicalPlan plan, List<Expression> row) {
    for (int column = 0; column < row.size(); column++) {
      columns.merge(plan.output().apply(column).exprId(), of(row.get(column)), Leeway::or);
    }
  }

  private Leeway widest(List<Expression> expressions) {
    return expressions.stream().map(this::of).reduce(Leeway.NONE, Leeway::or);
  }

  private Leeway ofAggregate(AggregateFunction function, Leeway operands) {
    String reason = function.prettyName() + " depends on the order of rows";
    if (CHOOSERS.contains(function.getClass().getSimpleName())) {
      return Leeway.any(reason);
    }
    if (function instanceof CollectList || function instanceof CollectSet) {
      return new Leeway(Kind.ELEMENT_ORDER, reason).or(operands);
    }
    // That goes for the least and the greatest too, which may be either of the two zeros.
    Leeway arguments = widest(Scala.list(function.children()));
    if (isFloating(function.dataType())
        && (operands.is(Kind.NONE) || arguments.is(Kind.ROUNDING))) {
      return new Leeway(Kind.ROUNDING, "More is computed from a rounded floating-point aggregate");
    }
    return operands;
  }

  private static boolean dependsOnTies(WindowExpression window) {
    Expression function = window.windowFunction();
    if (function instanceof RankLike || function instanceof CumeDist) {
      return false;
    }
    return !(function instanceof AggregateExpression)
        || (window.windowSpec().frameSpecification() instanceof SpecifiedWindowFrame frame
            && frame.frameType().equals(RowFrame$.MODULE$)
            && !frame.isUnbounded());
  }

  private static boolean ignoresElementOrder(Expression expression) {
    return expression instanceof Size
        || expression instanceof SortArray
        || expression instanceof IsNull
        || expression instanceof IsNotNull;
  }

  /** Whether a small relative error stays small, as in a difference it does not. */
  private static boolean keepsDigits(Expression expression) {
    return (expression instanceof Multiply
            || expression instanceof Divide
            || expression instanceof UnaryMinus
            || expression instanceof Abs
            || expression instanceof Sqrt
            || expression instanceof Coalesce)
        && isFloating(expression.dataType());
  }
}
