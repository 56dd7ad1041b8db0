package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAndAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitOrAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitXorAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.Product;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.LongType;

/** Counts, sums, averages and products. */
final class SumFunctions {
  private SumFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(Count.class, SumFunctions::count)
        .add(Sum.class, SumFunctions::sum)
        .add(Average.class, SumFunctions::average)
        .add(Product.class, (product, call) -> product(call.argument(product.child()), call))
        .add(BitAndAgg.class, bitwise("bit_and"))
        .add(BitOrAgg.class, bitwise("bit_or"))
        .add(BitXorAgg.class, bitwise("bit_xor"));
  }

  static Term count(Count count, AggregateCall call) {
    List<Expression> arguments = Scala.list(count.children());
    Unsupported.when(arguments.isEmpty(), "count without an argument");
    boolean countsRows =
        !call.distinct()
            && arguments.stream().allMatch(each -> each instanceof Literal && !each.nullable());
    return countsRows
        ? call.count()
        : call.count(call.scope().terms(arguments).toArray(Term[]::new));
  }

  /** The sum of counts, which is zero if there are none. */
  static Term ofCounts(Term counts, AggregateCall call) {
    return call.measure(Extension.ARITHMETIC, "sum0", DataTypes.LongType, counts);
  }

  private static Term sum(Sum sum, AggregateCall call) {
    return total(call.argument(sum.child()), sum.dataType(), exact(sum, call));
  }

  static ExactSums exact(Sum sum, AggregateCall call) {
    return new ExactSums(call, sum.evalContext().evalMode());
  }

  /** The sum as that type, or NULL if there are no values. */
  static Term total(Term value, DataType type, ExactSums exact) {
    if (type instanceof DoubleType) {
      return ofDoubles(value, exact.call());
    }
    if (type instanceof DecimalType) {
      return exact.ofDecimals("sum", value, type);
    }
    return type instanceof LongType ? exact.ofIntegers(value) : exact.ofIntervals(value);
  }

  private static Term average(Average average, AggregateCall call) {
    DataType type = average.dataType();
    if (average.child() instanceof UnscaledValue digits) {
      return call.measure(
          call.function("spark_unscaled_avg").of(call.argument(digits.child())), type);
    }
    Term value = call.argument(average.child());
    ExactSums exact = new ExactSums(call, average.evalMode());
    if (type instanceof DecimalType) {
      return exact.averageOfDecimals(value, average.sumDataType(), type);
    }
    if (!(type instanceof DoubleType)) {
      return exact.averageOfIntervals(value);
    }
    // Spark sums doubles. Up to 2^53 that is an exact sum, which is the faster.
    if (value.type() instanceof IntegralType && !(value.type() instanceof LongType)) {
      return call.measure(Extension.ARITHMETIC, "avg", type, value);
    }

    return call.scope()
        .call(Extension.ARITHMETIC, "divide")
        .option("on_division_by_zero", "IEEE")
        .of(totalAsDouble(value, call), Terms.cast(call.count(value), type))
        .returning(type);
  }

  /** Distinct integers need not stay so as doubles. */
  private static Term totalAsDouble(Term value, AggregateCall call) {
    return call.distinct() && value.type() instanceof LongType
        ? Terms.cast(ExactSums.wide(value, call), DataTypes.DoubleType)
        : ofDoubles(Terms.cast(value, DataTypes.DoubleType), call);
  }

  /** Spark starts from a positive zero. */
  static Term ofDoubles(Term value, AggregateCall call) {
    Term sum = call.measure(Extension.ARITHMETIC, "sum", DataTypes.DoubleType, value);
    return Zeros.unsigned(sum, call.scope());
  }

  static Term product(Term value, AggregateCall call) {
    return call.nullWhere(
        call.scope().test("equal", call.count(value), Literals.of(0L)),
        call.measure(Extension.ARITHMETIC, "product", value.type(), value));
  }

  private static AggregateTable.Translation<BitAggregate> bitwise(String name) {
    return (bits, call) ->
        call.measure(Extension.NARROWS, name, bits.dataType(), call.argument(bits.child()));
  }
}
