package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Lambda;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import java.util.Optional;
import java.util.function.LongFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Sequence;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** Spark's sequence, of integers, dates or timestamps. */
final class Sequences {
  private static final long MICROS_IN_DAY = 86_400_000_000L;
  private static final long MICROS_IN_SHORTEST_MONTH = 28 * MICROS_IN_DAY;

  /** A step in time, whose parts have one sign. */
  private record Stride(int months, int days, long micros) {
    /** Spark judges by this whether the step leads to the stop. */
    long roughMicros() {
      return (months * MICROS_IN_SHORTEST_MONTH) + (days * MICROS_IN_DAY) + micros;
    }
  }

  private final Sequence sequence;
  private final DataType type;
  private final Scope scope;

  private Sequences(Sequence sequence, Scope scope) {
    this.sequence = sequence;
    this.scope = scope;
    type = sequence.dataType().elementType();
  }

  static void addTo(ExpressionTable table) {
    table.add(Sequence.class, (sequence, scope) -> new Sequences(sequence, scope).translate());
  }

  private Term translate() {
    Optional<Expression> step = Scala.optional(sequence.stepOpt());
    Quirk.WIDE_SEQUENCE_FAILS.refuseWhen(
        step.isPresent() && type instanceof LongType, "A sequence of bigint with a step");
    if (step.isPresent()) {
      return type instanceof IntegralType
          ? evenly(scope.term(step.get()))
          : inTime(stride(step.get()));
    }
    Term ascends = scope.test("lte", scope.term(sequence.start()), scope.term(sequence.stop()));
    return type instanceof IntegralType || type instanceof DateType
        ? evenly(Terms.choose(ascends, Literals.of(1L), Literals.of(-1L)))
        : Terms.choose(ascends, inTime(new Stride(0, 1, 0)), inTime(new Stride(0, -1, 0)));
  }

  private static Stride stride(Expression step) {
    Unsupported.when(
        !(step.dataType() instanceof AnsiIntervalType),
        "A sequence in steps of a calendar interval");
    long amount =
        Scope.constant(step, "A sequence in time with a step")
            .map(value -> ((Number) value).longValue())
            .filter(value -> value != 0)
            .orElseThrow(() -> Unsupported.of("A step in time that is zero or NULL"));
    if (step.dataType() instanceof YearMonthIntervalType) {
      Unsupported.when(
          Math.abs(amount) > Long.MAX_VALUE / MICROS_IN_SHORTEST_MONTH, "A step of so many months");
      return new Stride((int) amount, 0, 0);
    }
    return new Stride(0, (int) (amount / MICROS_IN_DAY), amount % MICROS_IN_DAY);
  }

  private Term inTime(Stride stride) {
    boolean hasOnlyMicros = stride.months() == 0 && stride.days() == 0;
    if (!(type instanceof DateType)) {
      return hasOnlyMicros ? evenly(Literals.of(stride.micros())) : onCalendar(stride, type);
    }
    Unsupported.when(hasOnlyMicros, "A sequence of dates in steps of less than a day");
    return stride.months() == 0 && stride.micros() == 0
        ? evenly(Literals.of((long) stride.days()))
        : Nested.map(
            onCalendar(stride, DataTypes.TimestampType),
            instant -> Casts.cast(instant, type, rules(), scope),
            scope);
  }

  private Term evenly(Term step) {
    return progression(scope.term(sequence.start()), scope.term(sequence.stop()), step);
  }

  /**
   * Each value is the start plus so many steps. The rough step tells how many there may be, give or
   * take the one that a change of the clocks can add, and those past the stop are then dropped.
   */
  private Term onCalendar(Stride stride, DataType timestamp) {
    Term rough =
        progression(
            bound(sequence.start(), timestamp, scope),
            bound(sequence.stop(), timestamp, scope),
            Literals.of(stride.roughMicros()));
    Term last = TimeCounts.checked("add", Nested.size(rough, scope), Literals.of(1L), scope);
    Term counts = progression(Literals.of(0L), last, Literals.of(1L));
    Term moved =
        Lambda.of(
            DataTypes.LongType, (count, inner) -> after(count, stride, timestamp, inner), scope);
    String notPast = stride.roughMicros() > 0 ? "lte" : "gte";
    Term isWithin =
        Lambda.of(
            timestamp,
            (value, inner) -> inner.test(notPast, value, bound(sequence.stop(), timestamp, inner)),
            scope);
    return HigherOrderFunctions.keep(Nested.transform(counts, moved, scope), isWithin, scope);
  }

  private Term after(Term count, Stride stride, DataType timestamp, Scope inner) {
    LongFunction<Term> times =
        part -> TimeCounts.checked("multiply", count, Literals.of(part), inner);
    return Mode.ANSI
        .onError(inner.call(Extension.SPARK_TIME, "spark_add_interval"))
        .of(bound(sequence.start(), timestamp, inner))
        .of(Terms.cast(times.apply(stride.months()), DataTypes.IntegerType))
        .of(Terms.cast(times.apply(stride.days()), DataTypes.IntegerType))
        .of(times.apply(stride.micros()), TimeZones.showing(timestamp, sequence))
        .returning(timestamp);
  }

  private Term bound(Expression value, DataType timestamp, Scope where) {
    return Casts.cast(where.term(value), timestamp, rules(), where);
  }

  private CastRules rules() {
    return new CastRules(Mode.ANSI, Scala.optional(sequence.timeZoneId()), false);
  }

  private Term progression(Term start, Term stop, Term step) {
    return scope
        .call(Extension.SPARK_NESTED, "spark_sequence")
        .of(start, stop, step)
        .returning(DataTypes.createArrayType(start.type()));
  }
}
