package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Coercion;
import dev.narrows.translator.sql.function.Comparison;
import dev.narrows.translator.sql.function.LiteralTypes;
import dev.narrows.translator.sql.function.NestedValues;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlBinaryStringLiteral;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.jspecify.annotations.Nullable;

/** Analyzes the expressions of one scope. */
final class ExpressionAnalyzer {
  private final QueryAnalyzer queries;
  private final Scope scope;

  /** The parameters of the lambdas around the expression, by their names in lower case. */
  private final Map<String, RexNode> parameters = new HashMap<>();

  ExpressionAnalyzer(QueryAnalyzer queries, Scope scope) {
    this.queries = queries;
    this.scope = scope;
  }

  /** The analyzer of a lambda's body. */
  ExpressionAnalyzer withParameter(String name, RexNode parameter) {
    ExpressionAnalyzer body = new ExpressionAnalyzer(queries, scope);
    body.parameters.putAll(parameters);
    body.parameters.put(name.toLowerCase(Locale.ROOT), parameter);
    return body;
  }

  RexNode[] parameters() {
    return parameters.values().toArray(RexNode[]::new);
  }

  QueryAnalyzer queries() {
    return queries;
  }

  Scope scope() {
    return scope;
  }

  RexNode analyze(SqlNode node) {
    return Fault.within(
        node,
        () ->
            queries
                .budget()
                .madeExpression(
                    () ->
                        switch (node) {
                          case SqlIdentifier name -> name(scope.withoutSchema(name));
                          case SqlLiteral literal -> literal(literal);
                          case SqlIntervalQualifier unit ->
                              Literals.text(
                                  Objects.requireNonNullElseGet(
                                      unit.timeFrameName, () -> unit.getStartUnit().name()));
                          case SqlCall query when query.isA(SqlKind.QUERY) ->
                              subqueries().scalar(query);
                          case SqlCall call -> call(call);
                          case SqlDynamicParam parameter -> queries.valueOf(parameter);
                          default -> throw Fault.unsupported("this kind of expression");
                        }));
  }

  RexNode analyze(SelectItem item) {
    return switch (item) {
      case SelectItem.Written written -> analyze(written.expression());
      case SelectItem.FromStar(Column column) -> Coercion.ofStored(column.reference());
    };
  }

  List<RexNode> analyzeAll(List<SqlNode> nodes) {
    List<RexNode> values = new ArrayList<>(nodes.size());
    for (SqlNode node : nodes) {
      values.add(analyze(node));
    }
    return values;
  }

  RexNode operand(SqlCall call, int index) {
    return analyze(call.<SqlNode>operand(index));
  }

  /** The operands of a run of one associative operator, found without recursion. */
  List<RexNode> chain(SqlCall call) {
    List<SqlNode> operands = new ArrayList<>();
    Deque<SqlNode> pending = new ArrayDeque<>(List.of(call));
    while (!pending.isEmpty()) {
      SqlNode next = pending.pop();
      if (next instanceof SqlCall link && link.getOperator().equals(call.getOperator())) {
        link.getOperandList().reversed().forEach(pending::push);
      } else {
        operands.add(next);
      }
    }
    return analyzeAll(operands);
  }

  RexNode condition(SqlNode node) {
    return Fault.within(node, () -> Coercion.require(analyze(node), Types.BOOLEAN, scope.clause()));
  }

  /** The fields of {@code (a, b)}, or a single value as a row of one. */
  List<RexNode> row(SqlNode node) {
    if (node.getKind() != SqlKind.ROW) {
      return List.of(analyze(node));
    }
    List<RexNode> fields = new ArrayList<>();
    for (SqlNode field : ((SqlCall) node).getOperandList()) {
      if (field instanceof SqlIdentifier star && star.isStar()) {
        Fault.within(star, () -> SelectItem.expand(star, scope))
            .forEach(item -> fields.add(analyze(item)));
      } else {
        fields.add(analyze(field));
      }
    }
    return fields;
  }

  /** Two rows that are written out compare field by field; otherwise a row is a struct. */
  RexNode compare(Comparison comparison, SqlNode left, SqlNode right) {
    return left.getKind() == SqlKind.ROW && right.getKind() == SqlKind.ROW
        ? comparison.apply(row(left), row(right))
        : comparison.apply(analyze(left), analyze(right));
  }

  /**
   * What IS NULL tests: the fields of a table's row or of one that is written out, or the value.
   */
  List<RexNode> nullableParts(SqlNode node) {
    List<RexNode> parts = row(node);
    RexNode value = parts.getFirst();
    if (node instanceof SqlIdentifier name
        && value.getType().isStruct()
        && queries.wholeRows().isRow(name, value, scope)) {
      return IntStream.range(0, value.getType().getFieldCount())
          .mapToObj(index -> NestedValues.field(value, index))
          .toList();
    }
    return parts;
  }

  Subqueries subqueries() {
    return new Subqueries(queries, scope.forSubquery());
  }

  @Nullable SelectItem findAlias(SqlIdentifier name) {
    List<SelectItem> matches = Names.matching(name.getSimple(), scope.aliases(), SelectItem::name);
    if (matches.size() > 1) {
      throw Fault.invalid("the name " + name.getSimple() + " is ambiguous in " + scope.clause())
          .at(name);
    }
    return matches.isEmpty() ? null : matches.getFirst();
  }

  private RexNode name(SqlIdentifier name) {
    if (name.isStar()) {
      RexNode row = queries.wholeRows().resolve(name, scope);
      if (row == null) {
        throw Fault.invalid("* is allowed only in the select list and in count(*)");
      }
      return row;
    }
    RexNode parameter = parameters.get(name.names.getFirst().toLowerCase(Locale.ROOT));
    if (parameter != null) {
      return Fields.follow(parameter, name.names.subList(1, name.names.size()));
    }
    RexNode column = scope.resolve(name);
    if (column != null) {
      return column;
    }
    String keyword = name.isSimple() ? name.getSimple().toLowerCase(Locale.ROOT) : "";
    // It comes before the aliases, since an earlier use of it has its name.
    RexNode time = name.isComponentQuoted(0) ? null : queries.time().named(keyword);
    if (time != null) {
      return time;
    }
    SelectItem alias = findAlias(name.getComponent(0));
    if (alias != null) {
      return Fields.follow(valueOf(alias), name.names.subList(1, name.names.size()));
    }
    RexNode fact = SessionValues.named(keyword, queries.catalog());
    if (fact != null) {
      return fact;
    }
    RexNode row = queries.wholeRows().resolve(name, scope);
    if (row == null) {
      throw scope.unknown(name);
    }
    return row;
  }

  /** An alias stands for its expression, which may use the aliases before it. */
  private RexNode valueOf(SelectItem alias) {
    if (alias instanceof SelectItem.Written written) {
      Randomness.refuseIn(written.expression(), "whose alias is used in an expression");
    }
    List<SelectItem> earlier = scope.aliases().subList(0, scope.aliases().indexOf(alias));
    return queries.expressions(scope.withAliases(earlier)).analyze(alias);
  }

  private static RexNode literal(SqlLiteral literal) {
    return switch (literal) {
      case SqlNumericLiteral number when number.isInteger() ->
          LiteralTypes.whole(number.getValueAs(BigDecimal.class));
      case SqlNumericLiteral number -> LiteralTypes.fractional(number.getValueAs(BigDecimal.class));
      case SqlCharStringLiteral text -> Literals.text(text.getValueAs(String.class));
      case SqlBinaryStringLiteral bytes -> Literals.binary(bytes.getValueAs(byte[].class));
      default ->
          switch (literal.getTypeName()) {
            case NULL -> Literals.nullOf(Types.TEXT);
            case BOOLEAN ->
                literal.getValue() == null
                    ? Literals.nullOf(Types.BOOLEAN)
                    : literal.booleanValue() ? Literals.TRUE : Literals.FALSE;
            default -> throw Fault.unsupported("this kind of literal");
          };
    };
  }

  private RexNode call(SqlCall call) {
    for (Function<ExpressionAnalyzer, CallForms> forms : CallForms.ALL) {
      RexNode result = forms.apply(this).analyze(call);
      if (result != null) {
        return result;
      }
    }
    throw new AssertionError("the last family takes every call");
  }
}
