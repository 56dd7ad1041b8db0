package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.BitmapAndAgg;
import org.apache.spark.sql.catalyst.expressions.BitmapConstructAgg;
import org.apache.spark.sql.catalyst.expressions.BitmapOrAgg;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.HyperLogLogPlusPlusHelper$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The aggregates that count distinct values in little room: by estimate, or in bitmaps. */
final class SketchFunctions {
  private static final long SEED = 42;
  private static final int LEAST_INDEX_BITS = 4;
  private static final int MOST_INDEX_BITS = 16;
  private static final int BITMAP_BYTES = 4096;

  private SketchFunctions() {}

  static void addTo(AggregateTable table) {
    table
        .add(HyperLogLogPlusPlus.class, SketchFunctions::countDistinct)
        .add(BitmapConstructAgg.class, SketchFunctions::construct)
        .add(BitmapOrAgg.class, (bits, call) -> union(call.argument(bits.child()), call))
        .add(BitmapAndAgg.class, (bits, call) -> intersection(call.argument(bits.child()), call));
  }

  static Term construct(BitmapConstructAgg bits, AggregateCall call) {
    return bitmap("spark_bitmap", call.argument(bits.child()), 0, call.withDistinct(true));
  }

  static Term union(Term bitmaps, AggregateCall call) {
    return bitmap("spark_bitmap_or", bitmaps, 0, call);
  }

  static Term intersection(Term bitmaps, AggregateCall call) {
    return bitmap("spark_bitmap_and", bitmaps, -1, call);
  }

  static int indexBits(HyperLogLogPlusPlus count) {
    int bits = (int) Math.ceil(2 * Math.log(1.106 / count.relativeSD()) / Math.log(2));
    Unsupported.when(
        bits < LEAST_INDEX_BITS || bits > MOST_INDEX_BITS,
        "approx_count_distinct with a relative error below 0.0044");
    return bits;
  }

  static Term hash(HyperLogLogPlusPlus count, AggregateCall call) {
    return call.scope().term(new XxHash64(Scala.seq(List.of(count.child())), SEED));
  }

  /**
   * Of hashes or of registers. The tables of measured biases are Spark's, and travel with the plan.
   */
  static Term estimate(HyperLogLogPlusPlus count, Term source, AggregateCall call) {
    HyperLogLogPlusPlusHelper$ tables = HyperLogLogPlusPlusHelper$.MODULE$;
    int bits = indexBits(count);
    int table = bits - LEAST_INDEX_BITS;
    Call estimate =
        call.function("spark_approx_count_distinct")
            .of(
                source,
                Literals.of(bits),
                Literals.of(tables.THRESHOLDS()[table]),
                numbers(tables.RAW_ESTIMATE_DATA()[table]),
                numbers(tables.BIAS_DATA()[table]));
    return call.measure(estimate, count.dataType());
  }

  private static Term countDistinct(HyperLogLogPlusPlus count, AggregateCall call) {
    Term value = call.argument(count.child());
    return estimate(count, hash(count, call), call.withDistinct(false).wherePresent(value));
  }

  private static Term numbers(double[] values) {
    return Literals.of(
        ArrayData.toArrayData(values), DataTypes.createArrayType(DataTypes.DoubleType));
  }

  private static Term bitmap(String name, Term argument, int emptyByte, AggregateCall call) {
    DataType type = DataTypes.BinaryType;
    byte[] empty = new byte[BITMAP_BYTES];
    Arrays.fill(empty, (byte) emptyByte);
    Term bitmap = call.measure(call.function(name).of(argument), type);
    return call.scope().coalesce(bitmap, Literals.of(empty, type));
  }
}
