package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Arithmetic;
import dev.narrows.translator.sql.function.Casts;
import dev.narrows.translator.sql.function.Coercion;
import dev.narrows.translator.sql.function.Comparison;
import dev.narrows.translator.sql.function.Logic;
import dev.narrows.translator.sql.function.Placeholders;
import dev.narrows.translator.sql.syntax.Marker;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** OFFSET, and LIMIT or FETCH. A count is null if it is left out, and otherwise a bigint. */
record RowLimit(@Nullable RexNode offset, @Nullable RexNode count, boolean withTies) {
  static final RowLimit NONE = new RowLimit(null, null, false);

  static boolean isClause(SqlNode key) {
    return Marker.OFFSET.marks(key) || Marker.LIMIT.marks(key) || Marker.LIMIT_WITH_TIES.marks(key);
  }

  static RowLimit of(List<SqlNode> clauses, ExpressionAnalyzer expressions) {
    List<SqlNode> offsets = clauses.stream().filter(Marker.OFFSET::marks).toList();
    List<SqlNode> counts = clauses.stream().filter(clause -> !Marker.OFFSET.marks(clause)).toList();
    return new RowLimit(
        rowCount(offsets, expressions),
        rowCount(counts, expressions),
        counts.stream().anyMatch(Marker.LIMIT_WITH_TIES::marks));
  }

  /** The result may have more columns. */
  RelNode sort(RelNode input, List<RelFieldCollation> order) {
    if (withTies && order.isEmpty()) {
      throw Fault.invalid("WITH TIES needs an ORDER BY");
    }
    return withTies || !isLiteral(offset) || !isLiteral(count)
        ? Relations.sort(byPlace(input, order), order, null, null)
        : Relations.sort(input, order, offset, count);
  }

  /** What Substrait's fetch can't say becomes a condition on each row's place in the order. */
  private RelNode byPlace(RelNode input, List<RelFieldCollation> order) {
    Windowing windowing = new Windowing(input);
    List<RexNode> conditions = new ArrayList<>();
    RexNode skipped = offset == null ? null : Logic.coalesce(List.of(offset, Literals.integer(0)));
    if (skipped != null) {
      conditions.add(
          Comparison.GREATER.apply(windowing.place("row_number", List.of(), order), skipped));
    }
    if (count != null) {
      RexNode place = windowing.place(withTies ? "rank" : "row_number", List.of(), order);
      RexNode taken = skipped == null ? place : Arithmetic.SUBTRACT.apply(place, skipped);
      // Rows that tie with skipped ones have no place of their own after them.
      for (RexNode needed : List.of(taken, Literals.integer(1))) {
        RexNode fits = Comparison.LESS_OR_EQUAL.apply(needed, count);
        conditions.add(count instanceof RexLiteral ? fits : Logic.test("is_not_false", fits));
      }
    }
    return conditions.isEmpty()
        ? input
        : Relations.filter(windowing.relation(), Logic.and(conditions));
  }

  private static boolean isLiteral(@Nullable RexNode count) {
    return count == null || count instanceof RexLiteral;
  }

  private static @Nullable RexNode rowCount(List<SqlNode> clauses, ExpressionAnalyzer expressions) {
    if (clauses.isEmpty()) {
      return null;
    }
    SqlCall clause = (SqlCall) clauses.getLast();
    if (clauses.size() > 1 || clause.operandCount() != 1) {
      throw Fault.syntax(
              "syntax error: a query has at most one LIMIT and one OFFSET, each with one number")
          .at(clause);
    }
    SqlNode node = clause.operand(0);
    return Fault.within(node, () -> rowCount(expressions.analyze(node)));
  }

  private static @Nullable RexNode rowCount(RexNode written) {
    if (RexLiteral.isNullLiteral(written)) {
      Placeholders.noteWanted(written, Types.BIGINT);
      return null;
    }
    if (!Family.of(written).isNumber() && !Coercion.isUntyped(written)) {
      throw Fault.invalid("LIMIT and OFFSET need a number, not " + Types.name(written.getType()));
    }
    RexNode count = Casts.cast(written, Types.BIGINT);
    // A literal lets the sort stop early.
    BigDecimal known = WholeNumbers.of(count);
    if (known == null) {
      return Extension.NARROWS.function("check_row_count").call(Types.BIGINT, count);
    }
    if (!WholeNumbers.isCount(known)) {
      throw Fault.invalid(
          "LIMIT and OFFSET need a whole number that is not negative, and fits a bigint");
    }
    return Literals.exact(known, Types.BIGINT);
  }
}
