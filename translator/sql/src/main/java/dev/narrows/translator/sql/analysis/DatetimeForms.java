package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.DatetimeFields;
import dev.narrows.translator.sql.function.Intervals;
import dev.narrows.translator.sql.function.Periods;
import dev.narrows.translator.sql.function.ScalarFunctions;
import dev.narrows.translator.sql.function.Strings;
import dev.narrows.translator.sql.function.TimeZones;
import dev.narrows.translator.sql.function.Timestamps;
import dev.narrows.translator.sql.syntax.Marker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/** The special forms of dates, times and intervals, and the functions that read the clock. */
final class DatetimeForms implements CallForms {
  private static final List<String> RELATIVE_DAYS = List.of("yesterday", "today", "tomorrow");

  private final ExpressionAnalyzer expressions;

  DatetimeForms(ExpressionAnalyzer expressions) {
    this.expressions = expressions;
  }

  static boolean isAtTimeZone(SqlCall call) {
    return call.getKind() == SqlKind.MOD && Marker.AT_TIME_ZONE.marks(call.operand(1));
  }

  @Override
  public @Nullable RexNode analyze(SqlCall call) {
    return switch (call.getKind()) {
      case INTERVAL ->
          Intervals.of(
              expressions.operand(call, 0), DatetimeFields.unit(expressions.operand(call, 1)));
      case OVERLAPS ->
          Periods.overlaps(expressions.row(call.operand(0)), expressions.row(call.operand(1)));
      case MOD -> isAtTimeZone(call) ? atTimeZone(call) : null;
      case CAST -> relativeLiteral(call);
      default -> call.getOperator() instanceof SqlFunction ? function(call) : null;
    };
  }

  private RexNode atTimeZone(SqlCall call) {
    // It is parsed as %, which Calcite binds no tighter than ||.
    if (call.operand(0) instanceof SqlCall left
        && left.getOperator().equals(SqlStdOperatorTable.CONCAT)) {
      SqlNode last =
          call.getOperator()
              .createCall(call.getParserPosition(), left.<SqlNode>operand(1), call.operand(1));
      return Strings.concatenate(List.of(expressions.operand(left, 0), expressions.analyze(last)));
    }
    return TimeZones.convert(expressions.operand(call.operand(1), 0), expressions.operand(call, 0));
  }

  /** {@code 'now'::timestamp} and {@code DATE 'today'}. */
  private @Nullable RexNode relativeLiteral(SqlCall cast) {
    if (!(cast.operand(0) instanceof SqlCharStringLiteral literal)) {
      return null;
    }
    String word = literal.getValueAs(String.class).toLowerCase(Locale.ROOT);
    if ((!word.equals("now") && !RELATIVE_DAYS.contains(word))
        || !TypeNames.nameOf(cast.operand(1)).matches("(date|time)\\w*")) {
      return null;
    }
    CurrentTime time = expressions.queries().time();
    return TypeNames.cast(
        word.equals("now") ? time.now() : time.daysAhead(RELATIVE_DAYS.indexOf(word) - 1),
        cast.operand(1));
  }

  private @Nullable RexNode function(SqlCall call) {
    String name = Names.ofFunction(call);
    CurrentTime time = expressions.queries().time();
    if (name.equals("age") && call.operandCount() == 1) {
      return Timestamps.age(time.daysAhead(0), expressions.operand(call, 0));
    }
    if (name.equals("make_interval")) {
      return ScalarFunctions.call(name, inOrderOfParts(call.getOperandList()));
    }
    if (call.operandCount() == 0) {
      return time.called(name);
    }
    RexNode value = call.operandCount() == 1 ? time.named(name) : null;
    return value == null ? null : CurrentTime.rounded(value, expressions.operand(call, 0));
  }

  private List<RexNode> inOrderOfParts(List<SqlNode> arguments) {
    List<RexNode> amounts = new ArrayList<>();
    for (SqlNode argument : arguments) {
      if (argument instanceof SqlCall named && named.getKind() == SqlKind.ARGUMENT_ASSIGNMENT) {
        String name = named.<SqlIdentifier>operand(1).getSimple();
        int place = Intervals.PARTS.indexOf(name.toLowerCase(Locale.ROOT));
        if (place < 0) {
          throw Fault.invalid(
              "make_interval has no argument " + name + ", only " + Intervals.PARTS);
        }
        amounts.addAll(
            Collections.nCopies(Math.max(0, place + 1 - amounts.size()), Literals.integer(0)));
        amounts.set(place, expressions.operand(named, 0));
      } else {
        amounts.add(expressions.analyze(argument));
      }
    }
    return amounts;
  }
}
