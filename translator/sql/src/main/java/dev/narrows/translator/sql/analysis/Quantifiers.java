package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.algebra.WindowCall;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Coercion;
import dev.narrows.translator.sql.function.Comparison;
import dev.narrows.translator.sql.function.Lambdas;
import dev.narrows.translator.sql.function.Logic;
import dev.narrows.translator.sql.function.Placeholders;
import dev.narrows.translator.sql.function.Strings;
import dev.narrows.translator.sql.syntax.Marker;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.calcite.sql.fun.SqlQuantifyOperator;
import org.jspecify.annotations.Nullable;

/**
 * ANY and ALL, and rows compared with subqueries. Where Substrait has no form for a test, the test
 * moves into a subquery, and reads the outer row from there.
 */
final class Quantifiers implements CallForms {
  private final ExpressionAnalyzer expressions;

  Quantifiers(ExpressionAnalyzer expressions) {
    this.expressions = expressions;
  }

  @Override
  public @Nullable RexNode analyze(SqlCall call) {
    return switch (call.getKind()) {
      case SOME, ALL -> comparison(call);
      case LIKE -> like(call);
      case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          rowAndSubquery(call);
      default -> null;
    };
  }

  /** A test holds for ALL values when its opposite doesn't hold for ANY. */
  private RexNode comparison(SqlCall call) {
    boolean all = call.getKind() == SqlKind.ALL;
    Comparison written = Comparison.of(((SqlQuantifyOperator) call.getOperator()).comparisonKind);
    Comparison comparison = all ? written.negated() : written;
    SqlNode value = call.operand(0);
    Randomness.refuseIn(value, "as the operand of ANY or ALL");
    RexNode any;
    if (call.operand(1) instanceof SqlNodeList list) {
      any = anyElement(value, only(list), comparison::apply);
    } else if (comparison == Comparison.EQUAL) {
      any = expressions.subqueries().in(expressions.row(value), call.operand(1));
    } else if (value.getKind() == SqlKind.ROW) {
      any = anyTrue(compared(value, comparison, call.operand(1)));
    } else {
      any = expressions.subqueries().any(expressions.analyze(value), comparison, call.operand(1));
    }
    return all ? Logic.not(any) : any;
  }

  private @Nullable RexNode like(SqlCall call) {
    boolean all = Marker.ALL.marks(call.operand(1));
    if (!all && !Marker.ANY.marks(call.operand(1))) {
      return null;
    }
    if (call.operandCount() > 2) {
      throw Fault.syntax("syntax error: LIKE with ANY or ALL takes no ESCAPE");
    }
    SqlLikeOperator operator = (SqlLikeOperator) call.getOperator();
    BinaryOperator<RexNode> test =
        (text, pattern) -> {
          RexNode matches = Strings.like(text, pattern, null, operator.isCaseSensitive());
          return operator.isNegated() == all ? matches : Logic.not(matches);
        };
    SqlNode patterns = only(call.<SqlCall>operand(1).getOperandList());
    RexNode any =
        patterns.isA(SqlKind.QUERY)
            ? anyTrue(
                tested(
                    patterns,
                    1,
                    columns -> test.apply(inside(call.operand(0)), columns.getFirst())))
            : anyElement(call.operand(0), patterns, test);
    return all ? Logic.not(any) : any;
  }

  private @Nullable RexNode rowAndSubquery(SqlCall call) {
    if (call.operand(0).getKind() != SqlKind.ROW || !call.operand(1).isA(SqlKind.QUERY)) {
      return null;
    }
    return Subqueries.valueOf(
        compared(call.operand(0), Comparison.of(call.getKind()), call.operand(1)));
  }

  private RexNode anyElement(SqlNode value, SqlNode listNode, BinaryOperator<RexNode> test) {
    RexNode operand = expressions.analyze(value);
    if (listNode instanceof SqlCall array && array.getKind() == SqlKind.ARRAY_VALUE_CONSTRUCTOR) {
      List<RexNode> written = expressions.analyzeAll(array.getOperandList());
      return written.isEmpty()
          ? Literals.FALSE
          : Logic.or(written.stream().map(element -> test.apply(operand, element)).toList());
    }
    RexNode list = expressions.analyze(listNode);
    if (RexLiteral.isNullLiteral(list)) {
      Placeholders.noteWanted(list, NestedTypes.list(operand.getType()));
      return Literals.nullOf(Types.BOOLEAN);
    }
    boolean isOfBoundTexts =
        listNode instanceof SqlDynamicParam
            && Family.of(list) == Family.LIST
            && Family.of(NestedTypes.partsOf(list.getType()).getFirst()) == Family.TEXT;
    if (Coercion.isUntyped(list) || isOfBoundTexts) {
      list = Coercion.convert(list, NestedTypes.list(operand.getType()));
    }
    if (Family.of(list) != Family.LIST) {
      throw Fault.invalid(
              "ANY and ALL need a subquery or a list, not " + Types.name(list.getType()))
          .at(listNode);
    }
    return new Lambdas("ANY", list, operand).anyMatch(element -> test.apply(operand, element));
  }

  /** The query's rows, each as the result of its comparison with a row of the outer query. */
  private RelNode compared(SqlNode row, Comparison comparison, SqlNode query) {
    List<RexNode> fields = ((SqlCall) row).getOperandList().stream().map(this::inside).toList();
    return tested(query, fields.size(), columns -> comparison.apply(fields, columns));
  }

  private RelNode tested(SqlNode query, int width, Function<List<RexNode>, RexNode> test) {
    RelNode rows = expressions.subqueries().analyze(query, width).relation();
    return Relations.project(
        rows,
        List.of(test.apply(Relations.columnsOf(rows).stream().map(Coercion::ofStored).toList())));
  }

  /** An expression of this scope, for use inside a subquery. */
  private RexNode inside(SqlNode node) {
    Scope scope = expressions.scope();
    RexNode value = expressions.analyze(node);
    if (Generators.occurIn(value)
        || Expressions.contains(value, WindowCall::is)
        || Expressions.contains(
            value, part -> Expressions.operationOf(part) instanceof Operation.Subquery)) {
      // A subquery is bound to its depth, so it is analyzed again; the others are refused that way.
      return expressions
          .queries()
          .expressions(
              Scope.of(
                  scope.forSubquery(), List.of(), "an operand of ANY, ALL or a row's comparison"))
          .analyze(node);
    }
    return scope.seenFromSubquery(value, 1);
  }

  /** The three-valued OR of a column. */
  private static RexNode anyTrue(RelNode tests) {
    return new Operation.InSubquery(tests)
        .apply(Types.nullable(Types.BOOLEAN, true), List.of(Literals.TRUE));
  }

  private static SqlNode only(List<SqlNode> operands) {
    if (operands.size() != 1) {
      throw Fault.syntax(
          "syntax error: ANY and ALL take a subquery or one list, such as ARRAY[1, 2]");
    }
    return operands.getFirst();
  }
}
