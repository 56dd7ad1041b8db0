package dev.narrows.executor.substrait.aggregate;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.aggregate.AggregateFunction;
import dev.narrows.executor.function.aggregate.AggregateFunction.Kind;
import dev.narrows.executor.function.aggregate.Entries;
import dev.narrows.executor.function.aggregate.Overflow;
import dev.narrows.executor.function.aggregate.Totals;
import dev.narrows.executor.function.nested.PackingFunctions;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Comparison;
import dev.narrows.executor.plan.Expression.Member;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import java.math.RoundingMode;
import java.util.List;

/** Counts, sums, averages and products, whose intermediates are those of the standard. */
final class Sums {
  /** Decimals of so many digits need ten billion rows to overflow a sum. */
  private static final int SAFE_DIGITS = 28;

  private Sums() {}

  /** With several arguments, it counts the rows that have them all. */
  static Expression count(AggregateCall call, Measures measures) {
    call.overflow(); // Any of its values will do, since no count comes near the limit.
    List<Expression> arguments = call.arguments();
    if (call.phase().merges()) {
      call.require(arguments.size() == 1);
      return measures.add(AggregateFunction.resolve("sum0", call.argumentTypes(), null), arguments);
    }
    if (arguments.size() <= 1) {
      return measures.add(
          AggregateFunction.resolve("count", call.argumentTypes(), null), arguments);
    }
    Expression complete = Expression.allOf(arguments.stream().map(Terms::isPresent).toList());
    Expression row = Terms.comparable(Terms.struct(arguments));
    return measures.count(
        Terms.nullUnless(complete, Terms.call(PackingFunctions.key(row.type()), row)));
  }

  static Expression sum(AggregateCall call, Measures measures) {
    return total(call.name(), call.value(), call, measures);
  }

  static Expression average(AggregateCall call, Measures measures) {
    Expression value = call.value();
    if (call.phase() == Phase.INITIAL_TO_RESULT) {
      AggregateFunction average =
          AggregateFunction.resolve("avg", call.argumentTypes(), call.declaredType());
      return needsHalves(value, call) && average.resultType() instanceof Type.Decimal result
          ? inHalves(value, measures.count(value), result, call, measures)
          : finite(measures.add(average, value), value, call, measures);
    }
    if (!call.phase().merges()) {
      return Terms.struct(List.of(total("sum0", value, call, measures), measures.count(value)));
    }
    call.require(
        value.type() instanceof Type.Struct struct
            && struct.fields().size() == 2
            && struct.children().getLast().isInteger());
    Expression part = new Member(value, 0);
    Expression count =
        measures.add(
            AggregateFunction.stateOf(Kind.SUM_OR_ZERO, Type.BIGINT),
            Terms.cast(new Member(value, 1), Type.BIGINT));
    return call.phase().finishes()
        ? averageOfParts(part, count, call, measures)
        : Terms.struct(List.of(total("sum0", part, call, measures), count));
  }

  static Expression product(AggregateCall call, Measures measures) {
    Expression value = call.value();
    Type type = value.type();
    call.require(type.isInteger() || type.physical() == PhysicalType.DOUBLE);
    Type wide = type.isInteger() ? Type.BIGINT : Type.DOUBLE;
    Type declared = call.declaredType();
    Type result =
        declared != null && declared.isInteger() == type.isInteger() && isPlainNumber(declared)
            ? declared
            : call.phase().finishes() ? type : wide;
    AggregateFunction product = AggregateFunction.stateOf(Kind.PRODUCT, type);
    if (type.isInteger()) {
      Overflow overflow = call.overflow().orElse(Overflow.ERROR);
      Expression total = measures.add(product.giving(Totals.WIDE), value);
      return Terms.orElse(Terms.call(Totals.narrow(result, overflow), total), 1);
    }
    if (call.rounding() == RoundingMode.HALF_EVEN) {
      return Terms.cast(Terms.orElse(measures.add(product.giving(wide), value), 1), result);
    }
    Expression entries = measures.state(Kind.CONCATENATION, Terms.presentEntry(List.of(), value));
    Expression factors = Terms.call(Entries.toList(wide, false), entries);
    return Terms.orElse(Terms.call(Totals.product(result, call.rounding()), factors), 1);
  }

  private static boolean isPlainNumber(Type type) {
    return type.isInteger() || type.physical() == PhysicalType.DOUBLE;
  }

  private static Expression averageOfParts(
      Expression part, Expression count, AggregateCall call, Measures measures) {
    Type declared = call.declaredType();
    boolean truncates = part.type().isInteger() && declared != null && declared.isInteger();
    List<Type> types = List.of(part.type());
    AggregateFunction average =
        AggregateFunction.resolve("avg", types, truncates ? part.type() : declared);
    Expression any =
        new Comparison(Comparison.Operator.GREATER, count, Terms.number(Type.BIGINT, 0));
    if (needsHalves(part, call) && average.resultType() instanceof Type.Decimal result) {
      return inHalves(part, Terms.nullUnless(any, count), result, call, measures);
    }
    AggregateFunction sum = AggregateFunction.resolve("sum", types, null);
    Expression total = measures.add(part.type().isInteger() ? sum.giving(Totals.WIDE) : sum, part);
    return Terms.call(
        Totals.average(average, total.type()),
        Terms.nullUnless(any, finite(total, part, call, measures)),
        count);
  }

  private static Expression total(
      String name, Expression value, AggregateCall call, Measures measures) {
    AggregateFunction sum = AggregateFunction.resolve(name, List.of(value.type()), null);
    Overflow overflow = call.overflow().orElse(Overflow.ERROR);
    if (value.type().isInteger() && call.declaredType() instanceof Type.Decimal) {
      return measures.add(sum.giving(Totals.WIDE), value);
    }
    if (value.type().isInteger() && overflow != Overflow.ERROR) {
      Expression wide = measures.add(sum.giving(Totals.WIDE), value);
      return Terms.call(Totals.narrow(Type.BIGINT, overflow), wide);
    }
    if (value.type() instanceof Type.Decimal input
        && call.declaredType() instanceof Type.Decimal declared
        && hasRoom(input, declared)) {
      return measures.add(sum.giving(declared), value);
    }
    Expression plain =
        needsHalves(value, call)
            ? inHalves(
                value,
                Terms.number(Type.BIGINT, 1),
                (Type.Decimal) sum.resultType(),
                call,
                measures)
            : finite(measures.add(sum, value), value, call, measures);
    // The scalar steps give NULL for no rows.
    return sum.kind() == Kind.SUM_OR_ZERO && plain instanceof Expression.Call
        ? Terms.orElse(plain, 0)
        : plain;
  }

  /** Whether the declared type is as safe as any, so that no cast need check the sum. */
  private static boolean hasRoom(Type.Decimal input, Type.Decimal declared) {
    return declared.scale() == input.scale()
        && declared.precision() - input.precision() >= Type.Decimal.MAX_PRECISION - SAFE_DIGITS;
  }

  /** The operators fail when a sum overflows 128 bits, which only the option ERROR allows. */
  private static boolean needsHalves(Expression value, AggregateCall call) {
    return value.type() instanceof Type.Decimal decimal
        && decimal.precision() > SAFE_DIGITS
        && call.overflow().orElse(Overflow.ERROR) != Overflow.ERROR;
  }

  private static Expression inHalves(
      Expression value,
      Expression divisor,
      Type.Decimal result,
      AggregateCall call,
      Measures measures) {
    if (call.distinct()) {
      throw QueryException.unsupported(
          "DISTINCT with an overflow other than ERROR, in " + call.name() + " of " + value.type());
    }
    AggregateFunction sum = AggregateFunction.stateOf(Kind.SUM, Type.BIGINT).giving(Totals.WIDE);
    int scale = ((Type.Decimal) value.type()).scale();
    return Terms.call(
        Totals.fromHalves(scale, result, call.overflow().orElseThrow()),
        measures.add(sum, Terms.call(Totals.half(value.type(), true), value)),
        measures.add(sum, Terms.call(Totals.half(value.type(), false), value)),
        divisor);
  }

  /** Doubles overflow to infinity unless an option says otherwise. Reals are summed as doubles. */
  private static Expression finite(
      Expression total, Expression value, AggregateCall call, Measures measures) {
    Overflow overflow = call.overflow().orElse(Overflow.SILENT);
    return overflow == Overflow.SILENT || !value.type().equals(Type.DOUBLE)
        ? total
        : Terms.call(
            Totals.finite(overflow),
            total,
            measures.state(Kind.MINIMUM, value),
            measures.state(Kind.MAXIMUM, value));
  }
}
