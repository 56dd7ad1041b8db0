package dev.narrows.spark.differential;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.client.ServerException;
import dev.narrows.spark.server.Servers;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.plan.SubtreeTranslator;
import dev.narrows.spark.verify.PlainValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.MutableProjection;
import org.apache.spark.sql.catalyst.expressions.MutableProjection$;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;

/**
 * Compares a projection with Spark's, row by row. It calls the server itself, because a job for
 * each failing row would take too long.
 */
public final class ScalarCheck {
  private static final int MOST_FAILING_ROWS = 24;
  private static final int ROWS_WITH_CONSTANTS = 60;
  private static final int MOST_FAULTS = 4;

  private static final SubtreeTranslator.Refusals UNRECORDED =
      new SubtreeTranslator.Refusals() {
        @Override
        public Optional<String> of(LogicalPlan node) {
          return Optional.empty();
        }

        @Override
        public void record(LogicalPlan node, String reason) {
          throw new Unsupported(reason);
        }
      };

  private final ExpressionCase.Expectation expectation;
  private final Random random;
  private final List<String> faults = new ArrayList<>();
  private int answeredRows;

  public ScalarCheck(ExpressionCase.Expectation expectation, Random random) {
    this.expectation = expectation;
    this.random = random;
  }

  /** The plan is projections over the table. */
  public void run(LogicalPlan plan, CaseTable table) {
    Optional<String> refusal = refusal(plan);
    assumeFalse(
        expectation == ExpressionCase.Expectation.UNKNOWN && refusal.isPresent(),
        refusal::toString);
    if (expectation == ExpressionCase.Expectation.REFUSED) {
      assertThat(refusal).as("The reason to stay in Spark").isPresent();
      return;
    }
    assertThat(refusal).as("The reason to stay in Spark").isEmpty();
    compare(plan, table);
    if (expectation == ExpressionCase.Expectation.PARTLY) {
      assertThat(answeredRows).as("The rows that Narrows answers").isGreaterThan(1);
    }
    int columns = table.columns().size() - 2;
    for (int column = columns > 1 ? 0 : columns; column < columns; column++) {
      compareWithConstant(plan, table, column);
    }
    assertThat(faults).isEmpty();
  }

  /** Translations and kernels have shortcuts for constants. One may also be refused. */
  private void compareWithConstant(LogicalPlan plan, CaseTable table, int index) {
    Attribute column = table.columns().get(index);
    Object value =
        table.rows().get(random.nextInt(table.rows().size())).get(index, column.dataType());
    LogicalPlan withConstant = substitute(plan, column, new Literal(value, column.dataType()));
    List<InternalRow> rows =
        sample(table.rows(), ROWS_WITH_CONSTANTS).stream().map(InternalRow::copy).toList();
    rows.forEach(row -> row.update(index, value));
    int before = faults.size();
    if (refusal(withConstant).isEmpty()) {
      compare(withConstant, table.with(rows));
    }
    faults
        .subList(before, faults.size())
        .replaceAll(fault -> "With a constant c" + index + ", " + fault);
  }

  private void compare(LogicalPlan plan, CaseTable table) {
    UnaryOperator<InternalRow> spark = evaluator(plan);
    List<DataType> types = Types.members(plan.schema());
    List<InternalRow> accepted = new ArrayList<>();
    List<List<Object>> expected = new ArrayList<>();
    IdentityHashMap<InternalRow, String> failures = new IdentityHashMap<>();
    for (InternalRow row : table.rows()) {
      try {
        expected.add(PlainValues.of(spark.apply(row), types));
        accepted.add(row);
      } catch (Exception | AssertionError failure) {
        failures.put(row, failure.toString().lines().findFirst().orElse(""));
        // A failure leaves entries in the builder that an expression keeps for its maps.
        spark = makesMaps(plan) ? evaluator(plan) : spark;
      }
    }
    compareValues(plan, table.with(accepted), expected);
    for (InternalRow row :
        sample(table.rows().stream().filter(failures::containsKey).toList(), MOST_FAILING_ROWS)) {
      try {
        report(table, row, offloaded(plan, table.with(List.of(row))).get(0), failures.get(row));
      } catch (ServerException alsoFails) {
        requireQueryError(alsoFails);
      }
    }
  }

  /** Halves the rows until it has those on which Narrows fails. */
  private void compareValues(LogicalPlan plan, CaseTable table, List<List<Object>> expected) {
    List<InternalRow> rows = table.rows();
    if (rows.isEmpty() || faults.size() >= MOST_FAULTS) {
      return;
    }
    try {
      List<List<Object>> actual = offloaded(plan, table);
      answeredRows += rows.size();
      for (int row = 0; row < rows.size(); row++) {
        if (!actual.get(row).equals(expected.get(row))) {
          report(table, rows.get(row), actual.get(row), expected.get(row));
        }
      }
    } catch (ServerException failure) {
      requireQueryError(failure);
      int half = rows.size() / 2;
      if (half > 0) {
        compareValues(plan, table.with(rows.subList(0, half)), expected.subList(0, half));
        compareValues(
            plan, table.with(rows.subList(half, rows.size())), expected.subList(half, rows.size()));
      } else if (!expectation.allowsReruns()) {
        report(table, rows.get(0), failure.getMessage(), expected.get(0));
      }
    }
  }

  private static void requireQueryError(ServerException failure) {
    assertThat(failure.getMessage())
        .doesNotContain("INTERNAL:", "INVALID_PLAN:", "UNKNOWN_FUNCTION:");
    assertThat(failure.isUnreachable()).as(failure.getMessage()).isFalse();
  }

  private void report(CaseTable table, InternalRow row, Object ours, Object sparks) {
    if (faults.size() < MOST_FAULTS) {
      faults.add(
          "for %s Narrows gives %s, and Spark %s%n".formatted(table.show(row), ours, sparks));
    }
  }

  private List<InternalRow> sample(List<InternalRow> rows, int count) {
    List<InternalRow> shuffled = new ArrayList<>(rows);
    Collections.shuffle(shuffled, random);
    return shuffled.subList(0, Math.min(count, shuffled.size()));
  }

  private static Optional<String> refusal(LogicalPlan plan) {
    try {
      translate(plan);
      return Optional.empty();
    } catch (Unsupported unsupported) {
      return Optional.of(unsupported.getMessage());
    }
  }

  private static byte[] translate(LogicalPlan plan) {
    return SubtreeTranslator.translate(plan, new Switches(Map.of()), UNRECORDED).plan();
  }

  private static List<List<Object>> offloaded(LogicalPlan plan, CaseTable table) {
    List<DataType> types = Types.members(plan.schema());
    List<List<Object>> rows = new ArrayList<>();
    try (RunningPlan running =
        Servers.client().run(translate(over(plan, table)), List.of(), types, Integer.MAX_VALUE)) {
      while (running.next()) {
        running.batch().rowIterator().forEachRemaining(row -> rows.add(PlainValues.of(row, types)));
      }
    }
    return rows;
  }

  private static LogicalPlan over(LogicalPlan plan, CaseTable table) {
    return plan instanceof LocalRelation
        ? table.relation()
        : plan.withNewChildren(Scala.seq(List.of(over(plan.children().head(), table))));
  }

  private static UnaryOperator<InternalRow> evaluator(LogicalPlan plan) {
    if (!(plan instanceof Project project)) {
      return row -> row;
    }
    UnaryOperator<InternalRow> below = evaluator(project.child());
    List<Expression> results =
        Scala.<NamedExpression>list(project.projectList()).stream()
            .map(result -> (Expression) ((Expression) result).clone())
            .toList();
    MutableProjection projection =
        MutableProjection$.MODULE$.create(Scala.seq(results), project.child().output());
    projection.initialize(0);
    return row -> projection.apply(below.apply(row));
  }

  private static boolean makesMaps(LogicalPlan plan) {
    return plan.exists(
        node ->
            node.expressions()
                .exists(result -> result.exists(part -> part.dataType() instanceof MapType)));
  }

  private static LogicalPlan substitute(LogicalPlan plan, Attribute column, Literal value) {
    return plan instanceof LocalRelation
        ? plan
        : plan.mapChildren(child -> substitute(child, column, value))
            .mapExpressions(result -> result.mapChildren(part -> substitute(part, column, value)));
  }

  private static Expression substitute(Expression expression, Attribute column, Literal value) {
    return expression.semanticEquals(column)
        ? value
        : expression.mapChildren(part -> substitute(part, column, value));
  }
}
