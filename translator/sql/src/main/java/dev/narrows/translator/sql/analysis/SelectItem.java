package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.SetFunctions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Litmus;

/** One column of a select list, after stars are expanded. */
sealed interface SelectItem {
  String name();

  record Written(String name, SqlNode expression) implements SelectItem {}

  record FromStar(Column column) implements SelectItem {
    @Override
    public String name() {
      return column.name();
    }
  }

  default boolean isWrittenAs(SqlNode node) {
    return this instanceof Written written && written.expression().equalsDeep(node, Litmus.IGNORE);
  }

  /** Whether it is no constant, and has no aggregate or window function. */
  default boolean variesByRow() {
    if (!(this instanceof Written(_, SqlNode expression))) {
      return true;
    }
    return !AggregateCalls.occurIn(expression)
        && SyntaxTree.nodes(expression, call -> !call.isA(SqlKind.QUERY)).stream()
            .noneMatch(node -> node.getKind() == SqlKind.OVER)
        && SyntaxTree.nodes(expression, _ -> true).stream()
            .anyMatch(
                node ->
                    node instanceof SqlIdentifier
                        || (node instanceof SqlCall call
                            && SetFunctions.exists(Names.ofFunction(call))));
  }

  static List<SelectItem> listOf(SqlNodeList selectList, Scope scope, QueryAnalyzer queries) {
    List<SelectItem> items = new ArrayList<>();
    int starStart = 0;
    for (SqlNode node : selectList) {
      if (node instanceof SqlIdentifier star && star.isStar()) {
        starStart = items.size();
        items.addAll(Fault.within(star, () -> expand(star, scope)));
      } else if (StarChanges.isChange(node)) {
        StarChanges.apply((SqlCall) node, items.subList(starStart, items.size()));
      } else {
        items.add(
            new Written(
                nameOf(node, queries.expressions(scope)),
                node.getKind() == SqlKind.AS ? ((SqlCall) node).operand(0) : node));
      }
    }
    if (items.isEmpty()) {
      throw Fault.invalid("EXCLUDE leaves no column").at(selectList);
    }
    return items;
  }

  /** The columns of a table, or the fields of a struct. */
  static List<? extends SelectItem> expand(SqlIdentifier written, Scope scope) {
    SqlIdentifier star = scope.withoutSchema(written);
    List<Column> columns = scope.candidates(star);
    if (!columns.isEmpty()) {
      return columns.stream().map(FromStar::new).toList();
    }
    if (star.names.size() == 1) {
      throw Fault.invalid("* needs a FROM clause");
    }
    SqlIdentifier prefix = star.skipLast(1);
    RexNode struct = scope.resolve(prefix);
    if (struct == null) {
      throw scope.unknown(prefix.isSimple() ? star : prefix);
    }
    if (!struct.getType().isStruct()) {
      throw Fault.invalid(".* needs a table or a struct, not " + Types.name(struct.getType()));
    }
    SqlParserPos place = star.getParserPosition();
    return struct.getType().getFieldNames().stream()
        .map(
            field ->
                new Written(
                    field,
                    SqlStdOperatorTable.DOT.createCall(
                        place, prefix, new SqlIdentifier(field, place))))
        .toList();
  }

  /** Only the type tells {@code s['f']}, which is named after the field, from a map's lookup. */
  private static String nameOf(SqlNode item, ExpressionAnalyzer expressions) {
    if (item instanceof SqlCall call
        && call.getKind() == SqlKind.ITEM
        && call.operand(1) instanceof SqlCharStringLiteral field
        && !AggregateCalls.occurIn(call)
        && expressions.analyze(call.<SqlNode>operand(0)).getType().isStruct()) {
      return field.getValueAs(String.class);
    }
    return Names.ofColumn(item);
  }

  /** The position, from zero, that a key of GROUP BY or ORDER BY gives as a number; or else -1. */
  static int ordinal(SqlNode key, int itemCount, String clause) {
    if (key instanceof SqlNumericLiteral number && number.isInteger()) {
      BigDecimal position = number.getValueAs(BigDecimal.class);
      if (position.signum() <= 0 || position.compareTo(BigDecimal.valueOf(itemCount)) > 0) {
        throw Fault.invalid(clause + " " + position + " is not a position in the select list")
            .at(key);
      }
      return position.intValue() - 1;
    }
    if (key instanceof SqlCharStringLiteral) {
      throw Fault.invalid(clause + " needs a column, not a string; names are quoted with \"")
          .at(key);
    }
    return -1;
  }
}
