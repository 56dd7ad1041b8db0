package dev.narrows.spark.planning;

import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.plan.Translatability;
import dev.narrows.spark.translator.relation.Conjuncts;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StringPredicate;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.SparkPlan;

/** Lets a scan take what it can of a filter that stays in Spark. */
final class FilterSplits {
  private FilterSplits() {}

  /**
   * Whether Spark's scan would skip row groups by the filter, which a bare scan of ours would read.
   */
  static boolean skipsRowGroups(SparkPlan plan) {
    return plan instanceof FilterExec filter
        && filter.child() instanceof FileSourceScanExec files
        && files
            .dataFilters()
            .exists(condition -> isPlain(condition) && !(condition instanceof IsNotNull));
  }

  /**
   * Puts the conjuncts that can be offloaded in a filter of their own, below the others. One that
   * may fail does not pass another, which may be its guard.
   */
  static SparkPlan split(FilterExec filter, Switches switches) {
    List<Expression> first = new ArrayList<>();
    List<Expression> rest = new ArrayList<>();
    for (Expression conjunct : Conjuncts.of(filter.condition())) {
      boolean mayLead =
          rest.isEmpty()
              || (isPlain(conjunct) && rest.stream().allMatch(Expression::deterministic));
      (mayLead && Translatability.of(conjunct, switches) ? first : rest).add(conjunct);
    }
    if (first.isEmpty() || rest.isEmpty()) {
      return filter;
    }
    SparkPlan split =
        new FilterExec(Conjuncts.all(rest), new FilterExec(Conjuncts.all(first), filter.child()));
    split.copyTagsFrom(filter);
    return split;
  }

  private static boolean isPlain(Expression expression) {
    boolean cannotFail =
        expression instanceof Attribute
            || expression instanceof Literal
            || expression instanceof GetStructField
            || expression instanceof BinaryComparison
            || expression instanceof StringPredicate
            || expression instanceof In
            || expression instanceof InSet
            || expression instanceof IsNull
            || expression instanceof IsNotNull
            || expression instanceof Not
            || expression instanceof And
            || expression instanceof Or;
    return cannotFail && expression.children().forall(FilterSplits::isPlain);
  }
}
