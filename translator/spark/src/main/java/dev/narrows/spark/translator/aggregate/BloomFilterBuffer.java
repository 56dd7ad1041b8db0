package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.util.sketch.BloomFilter;

/** The serialized filter, which as a result is NULL if it is empty. */
final class BloomFilterBuffer implements Buffer<BloomFilterAggregate> {
  private static final DataType BINARY = DataTypes.BinaryType;

  @Override
  public List<Term> fill(BloomFilterAggregate function, AggregateCall call) {
    Term value = call.argument(function.child());
    Term item = value.type() instanceof StringType ? value : Terms.cast(value, DataTypes.LongType);
    return merge(function, List.of(item), call);
  }

  @Override
  public List<Term> merge(BloomFilterAggregate function, List<Term> slots, AggregateCall call) {
    Call filter = call.function("spark_bloom_filter").of(slots.get(0), header(function));
    return List.of(call.measure(filter, BINARY));
  }

  @Override
  public Term finish(BloomFilterAggregate function, List<Term> slots, AggregateCall call) {
    Term filter = merge(function, slots, call).get(0);
    return call.nullWhere(
        call.function("spark_is_empty_filter").of(filter).returning(DataTypes.BooleanType), filter);
  }

  /** That of Spark's own empty filter, so its version, size and number of hashes are Spark's. */
  private static Term header(BloomFilterAggregate function) {
    BloomFilter empty = function.createAggregationBuffer();
    byte[] bytes = function.serialize(empty);
    Unsupported.when(ByteBuffer.wrap(bytes).getInt() > 2, "This version of Bloom filters");
    int length = bytes.length - (int) (empty.bitSize() / Byte.SIZE);
    return Literals.of(Arrays.copyOf(bytes, length), BINARY);
  }
}
