package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Term;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.types.DataTypes;

/** The registers of approx_count_distinct, packed into as many longs as they need. */
final class RegisterBuffer implements Buffer<HyperLogLogPlusPlus> {
  @Override
  public List<Term> fill(HyperLogLogPlusPlus count, AggregateCall call) {
    Term value = call.argument(count.child());
    return words(count, SketchFunctions.hash(count, call), call.wherePresent(value));
  }

  @Override
  public List<Term> merge(HyperLogLogPlusPlus count, List<Term> slots, AggregateCall call) {
    return words(count, Nested.list(slots, DataTypes.LongType), call);
  }

  @Override
  public Term finish(HyperLogLogPlusPlus count, List<Term> slots, AggregateCall call) {
    return SketchFunctions.estimate(count, Nested.list(slots, DataTypes.LongType), call);
  }

  private static List<Term> words(HyperLogLogPlusPlus count, Term source, AggregateCall call) {
    Call registers =
        call.function("spark_registers").of(source, Literals.of(SketchFunctions.indexBits(count)));
    Term words = call.measure(registers, DataTypes.createArrayType(DataTypes.LongType));
    return LongStream.rangeClosed(1, count.aggBufferAttributes().size())
        .mapToObj(place -> Nested.element(words, Literals.of(place), call.scope()))
        .toList();
  }
}
