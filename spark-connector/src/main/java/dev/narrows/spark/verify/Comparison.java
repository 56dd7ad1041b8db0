package dev.narrows.spark.verify;

import dev.narrows.spark.report.Verdict;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.verify.Leeway.Kind;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Limit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;

/** Judges the two results of one deterministic plan. Each is read several times. */
final class Comparison {
  /** How many rows of the query without its limit are searched for those that Narrows chose. */
  private static final int MOST_CANDIDATES = 1_000_000;

  private static final String NEAR_ZERO =
      "A floating-point aggregate differs by little, but by more than its last digits";

  private final List<Attribute> output;
  private final JavaRDD<InternalRow> spark;
  private final JavaRDD<InternalRow> narrows;
  private final Function<LogicalPlan, JavaRDD<InternalRow>> runInSpark;
  private final ResultShape shape;
  private final Leeways leeways;

  Comparison(
      LogicalPlan plan,
      JavaRDD<InternalRow> spark,
      JavaRDD<InternalRow> narrows,
      Function<LogicalPlan, JavaRDD<InternalRow>> runInSpark) {
    this.output = Scala.list(plan.output());
    this.spark = spark;
    this.narrows = narrows;
    this.runInSpark = runInSpark;
    shape = new ResultShape(plan);
    leeways = new Leeways(shape.unlimited());
  }

  Verdict verdict() {
    List<Integer> keys = shape.keyColumns();
    RowText all = text(column -> true);
    Difference whole =
        keys.isEmpty()
            ? asBags(spark, all, Tolerance.DIGITS, false)
            : inOrder(all, Tolerance.DIGITS);
    if (whole.isEmpty()) {
      return Verdict.VERIFIED;
    }
    if (!leeways.ofRows().is(Kind.NONE)) {
      return Verdict.unverified(leeways.ofRows().reason(), whole.details());
    }
    List<Integer> knownKeys = keys.stream().takeWhile(this::isKnownKey).toList();
    Verdict rows = shape.isLimited() ? judgeChoice() : judgeRows(spark, false);
    if (rows.kind() != Verdict.Kind.DIFFERENT && (!keys.isEmpty() || shape.isLimited())) {
      Difference order = inOrder(text(upToRounding(knownKeys)::contains), Tolerance.NEAR_ZERO);
      if (!order.isEmpty()) {
        return Verdict.different(
            order.missing() == order.extra()
                ? "The rows come in another order"
                : "The number of rows differs",
            order.details());
      }
    }
    return knownKeys.size() == keys.size()
        ? rows
        : rows.or(
            Verdict.unverified(
                "The order differs, and its keys are not in the result to show whether they tie",
                whole.details()));
  }

  /** Under a limit, Narrows may choose other rows than Spark, but only among those of the query. */
  private Verdict judgeChoice() {
    Expression most = Literal.create(MOST_CANDIDATES, DataTypes.IntegerType);
    JavaRDD<InternalRow> candidates =
        runInSpark.apply((LogicalPlan) Limit.apply(most, shape.unlimited()));
    Verdict verdict = judgeRows(candidates, true);
    return verdict.kind() == Verdict.Kind.DIFFERENT && candidates.count() == MOST_CANDIDATES
        ? Verdict.unverified(
            "The limit chose other rows, from too many to search", verdict.details())
        : verdict;
  }

  private Verdict judgeRows(JavaRDD<InternalRow> expected, boolean mayLackRows) {
    Difference all = asBags(expected, text(column -> true), Tolerance.DIGITS, mayLackRows);
    if (all.isEmpty()) {
      return Verdict.VERIFIED;
    }
    Leeway widest = output.stream().map(leeways::of).reduce(Leeway.NONE, Leeway::or);
    Difference fixed =
        widest.is(Kind.NONE)
            ? all
            : asBags(
                expected,
                text(column -> !leeway(column).is(Kind.ANY)),
                Tolerance.NEAR_ZERO,
                mayLackRows);
    if (!fixed.isEmpty()) {
      return Verdict.different("The rows differ", fixed.details());
    }
    return Verdict.unverified(widest.is(Kind.ANY) ? widest.reason() : NEAR_ZERO, all.details());
  }

  private boolean isKnownKey(int column) {
    return column >= 0 && (leeway(column).is(Kind.NONE) || leeway(column).is(Kind.ROUNDING));
  }

  /** Rounding may make or break a tie, so the keys after such a key may be in any order. */
  private List<Integer> upToRounding(List<Integer> keys) {
    long exact = keys.stream().takeWhile(column -> leeway(column).is(Kind.NONE)).count();
    return keys.stream().limit(exact + 1).toList();
  }

  private Leeway leeway(int column) {
    return leeways.of(output.get(column));
  }

  private RowText text(IntPredicate chosen) {
    return new RowText(
        IntStream.range(0, output.size())
            .filter(chosen)
            .mapToObj(
                column ->
                    new RowText.Column(
                        column, output.get(column).dataType(), leeway(column).kind()))
            .toList());
  }

  private Difference asBags(
      JavaRDD<InternalRow> expected, RowText text, Tolerance tolerance, boolean mayLackRows) {
    Difference difference =
        Difference.between(expected.map(text::of), narrows.map(text::of), tolerance);
    return mayLackRows
        ? new Difference(0, difference.extra(), "", difference.extraExample())
        : difference;
  }

  private Difference inOrder(RowText text, Tolerance tolerance) {
    return Difference.between(numbered(spark, text), numbered(narrows, text), tolerance);
  }

  private static JavaRDD<String> numbered(JavaRDD<InternalRow> rows, RowText text) {
    return rows.map(text::of).zipWithIndex().map(row -> "row " + (row._2() + 1) + " " + row._1());
  }
}
