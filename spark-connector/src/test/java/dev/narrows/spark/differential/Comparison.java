package dev.narrows.spark.differential;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsExec;
import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.planning.Fallbacks;
import dev.narrows.spark.planning.Plumbing;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.version.Since41;
import dev.narrows.spark.verify.PlainValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.adaptive.AdaptiveExecutionContext;
import org.apache.spark.sql.execution.reuse.ReuseExchangeAndSubquery$;
import org.apache.spark.sql.types.DataType;

/** One query, run with Narrows and then without. */
public record Comparison(QueryExecution execution, Outcome ours, Outcome sparks) {
  /** Either the rows or the failure is null. */
  public record Outcome(SparkPlan plan, List<List<Object>> rows, Throwable failure) {
    public boolean failed() {
      return failure != null;
    }

    @Override
    public String toString() {
      return failed() ? failure.toString().lines().findFirst().orElse("") : rows.size() + " rows";
    }
  }

  /** Throws what Spark throws while it analyzes or optimizes, in which Narrows has no part. */
  public static Comparison of(Dataset<?> query) {
    QueryExecution execution = query.queryExecution();

    Outcome ours = run(execution, true);
    return new Comparison(execution, ours, usesNarrows(ours.plan) ? run(execution, false) : ours);
  }

  public LogicalPlan optimized() {
    return execution.optimizedPlan();
  }

  public static boolean usesNarrows(SparkPlan plan) {
    return Fallbacks.nodes(plan).stream().anyMatch(Fallbacks::isOurs);
  }

  /** Whether no operator was left to Spark. */
  public boolean isOffloadedWhole() {
    List<SparkPlan> nodes = Fallbacks.nodes(ours.plan);
    return usesStages()
        ? nodes.stream().allMatch(node -> Fallbacks.isOurs(node) || Plumbing.onlyServes(node))
        : nodes.stream().allMatch(NarrowsExec.class::isInstance);
  }

  public boolean usesStages() {
    return execution.sparkSession().conf().get(Settings.MODE, "").equals("stages");
  }

  public List<String> reasons() {
    return Fallbacks.of(ours.plan).stream().map(Fallbacks.Fallback::reason).distinct().toList();
  }

  /** Whether Spark would have to run again what it can answer. */
  public boolean needsRerun() {
    return ours.failed() && !sparks.failed();
  }

  /** A failure in Narrows is no difference, since Spark then runs the query. */
  public Optional<String> difference() {
    if (ours.failed()) {
      boolean isOurs = NarrowsFailure.behind(ours.failure).isPresent();
      boolean isSparks = sparks.failed() && ours.failure.getClass() == sparks.failure.getClass();
      return isOurs || isSparks
          ? Optional.empty()
          : Optional.of("Narrows gives %s, and Spark %s".formatted(ours, sparks));
    }
    if (sparks.failed() || ours.rows.size() != sparks.rows.size()) {
      return Optional.of("Narrows gives %s, and Spark %s".formatted(ours, sparks));
    }
    if (firstDifference(ours.rows, sparks.rows).isEmpty()) {
      return Optional.empty();
    }
    return firstDifference(sorted(ours.rows), sorted(sparks.rows))
        .or(
            () ->
                firstDifference(sortKeys(ours.rows), sortKeys(sparks.rows))
                    .map(keys -> "In another order: " + keys));
  }

  /** Where Narrows fails, a user must see what Spark alone gives, down to the error's class. */
  public Optional<String> differenceAfterRerun() {
    if (!ours.failed() || !usesNarrows(ours.plan)) {
      return Optional.empty();
    }
    execution.sparkSession().conf().set(Settings.RERUN, true);
    Outcome again = run(execution, true);
    execution.sparkSession().conf().set(Settings.RERUN, false);
    if (!again.failed() && !sparks.failed()) {
      return new Comparison(execution, again, sparks).difference();
    }
    return kindOf(again).equals(kindOf(sparks))
        ? Optional.empty()
        : Optional.of("The rerun gives %s, and Spark %s".formatted(again, sparks));
  }

  private static String kindOf(Outcome outcome) {
    String condition = outcome.failure instanceof SparkThrowable error ? error.getCondition() : "";
    return outcome.failed() ? outcome.failure.getClass() + condition : "";
  }

  private static Outcome run(QueryExecution execution, boolean enabled) {
    SparkSession session = execution.sparkSession();
    return session.withActive(
        () -> {
          session.conf().set(Settings.ENABLED, enabled);
          try {
            SparkPlan plan =
                Since41.executedPlan(
                    execution.optimizedPlan().clone(),
                    new AdaptiveExecutionContext(session, execution));
            // Spark prepared it as a subquery, and so left this step out.
            return collect(ReuseExchangeAndSubquery$.MODULE$.apply(plan), execution);
          } finally {
            session.conf().unset(Settings.ENABLED);
          }
        });
  }

  private static Outcome collect(SparkPlan plan, QueryExecution execution) {
    List<DataType> types = Types.members(plan.schema());
    try {
      InternalRow[] rows =
          SQLExecution.withSQLConfPropagated(execution.sparkSession(), plan::executeCollect);
      return new Outcome(
          plan, Stream.of(rows).map(row -> PlainValues.of(row, types)).toList(), null);
    } catch (Exception failure) {
      return new Outcome(plan, null, failure);
    }
  }

  private static Optional<String> firstDifference(
      List<List<Object>> ours, List<List<Object>> sparks) {
    return IntStream.range(0, ours.size())
        .filter(row -> !Values.areClose(ours.get(row), sparks.get(row)))
        .mapToObj(row -> "Narrows gives %s, and Spark %s".formatted(ours.get(row), sparks.get(row)))
        .findFirst();
  }

  private static List<List<Object>> sorted(List<List<Object>> rows) {
    return rows.stream()
        .map(row -> Map.entry(sortText(row), row))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Floats come last, so that their last digits don't decide the order of rows. */
  private static String sortText(List<Object> row) {
    return row.stream()
        .collect(
            Collectors.partitioningBy(value -> value instanceof Double || value instanceof Float))
        .toString();
  }

  /** Rows that tie may come in any order. Where a key is not in the result, no two may. */
  private List<List<Object>> sortKeys(List<List<Object>> rows) {
    LogicalPlan top = optimized();
    while (top instanceof Project
        || top instanceof GlobalLimit
        || top instanceof LocalLimit
        || top instanceof Offset) {
      top = top.children().head();
    }
    List<SortOrder> order =
        top instanceof Sort sort && sort.global() ? Scala.list(sort.order()) : List.of();
    List<Attribute> output = Scala.list(optimized().output());
    List<Integer> keys = new ArrayList<>();
    for (SortOrder key : order) {
      OptionalInt column =
          IntStream.range(0, output.size())
              .filter(index -> output.get(index).semanticEquals(key.child()))
              .findFirst();
      if (column.isEmpty()) {
        return rows;
      }
      keys.add(column.getAsInt());
    }
    return rows.stream().map(row -> keys.stream().map(row::get).toList()).toList();
  }
}
