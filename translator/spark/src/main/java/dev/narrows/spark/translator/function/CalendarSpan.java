package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MakeInterval;
import org.apache.spark.sql.catalyst.expressions.UnaryMinus;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.CalendarInterval;

/**
 * The three parts of a calendar interval. The engine has no column of that type, so one is taken
 * apart where it is made. A NULL interval has a NULL part.
 */
record CalendarSpan(Term months, Term days, Term micros) {
  static CalendarSpan of(Expression interval, Scope scope) {
    if (interval.foldable()) {
      return Scope.constant(interval, "An interval")
          .map(value -> of((CalendarInterval) value))
          .orElseGet(() -> ofMonths(Literals.nullOf(DataTypes.IntegerType)));
    }
    if (interval instanceof UnaryMinus minus) {
      return of(minus.child(), scope).negated(scope);
    }
    if (interval instanceof MakeInterval make) {
      return made(make, scope);
    }
    throw Unsupported.of("A calendar interval that is neither constant nor from make_interval");
  }

  static CalendarSpan ofMonths(Term months) {
    return new CalendarSpan(months, Literals.of(0), Literals.of(0L));
  }

  List<Term> parts() {
    return List.of(months, days, micros);
  }

  private static CalendarSpan of(CalendarInterval value) {
    return new CalendarSpan(
        Literals.of(value.months), Literals.of(value.days), Literals.of(value.microseconds));
  }

  /** An overflow fails in every mode, and so is left to Spark. */
  private static CalendarSpan made(MakeInterval make, Scope scope) {
    Term months =
        scope
            .call(Extension.SPARK_TIME, "spark_make_ym_interval")
            .of(make.years(), make.months())
            .returning(DataTypes.createYearMonthIntervalType());
    Term weeks = operation("multiply", scope, scope.term(make.weeks()), Literals.of(7));
    Term time =
        scope
            .call(Extension.SPARK_TIME, "spark_make_dt_interval")
            .of(Literals.of(0))
            .of(make.hours(), make.mins(), make.secs())
            .returning(DataTypes.createDayTimeIntervalType());
    return new CalendarSpan(
        TimeCounts.of(months, scope),
        operation("add", scope, weeks, scope.term(make.days())),
        TimeCounts.of(time, scope));
  }

  private CalendarSpan negated(Scope scope) {
    return new CalendarSpan(
        operation("negate", scope, months),
        operation("negate", scope, days),
        operation("negate", scope, micros));
  }

  private static Term operation(String name, Scope scope, Term... operands) {
    return scope.call(Extension.ARITHMETIC, name).of(operands).returning(operands[0].type());
  }
}
