package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Bin;
import org.apache.spark.sql.catalyst.expressions.BinaryExpression;
import org.apache.spark.sql.catalyst.expressions.BitmapExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.BitwiseAnd;
import org.apache.spark.sql.catalyst.expressions.BitwiseCount;
import org.apache.spark.sql.catalyst.expressions.BitwiseGet;
import org.apache.spark.sql.catalyst.expressions.BitwiseNot;
import org.apache.spark.sql.catalyst.expressions.BitwiseOr;
import org.apache.spark.sql.catalyst.expressions.BitwiseXor;
import org.apache.spark.sql.catalyst.expressions.BloomFilterMightContain;
import org.apache.spark.sql.catalyst.expressions.Conv;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Murmur3Hash;
import org.apache.spark.sql.catalyst.expressions.ShiftLeft;
import org.apache.spark.sql.catalyst.expressions.ShiftRight;
import org.apache.spark.sql.catalyst.expressions.ShiftRightUnsigned;
import org.apache.spark.sql.catalyst.expressions.XxHash64;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** The bits of integers, their digits in other bases, and hashes. */
final class BitFunctions {
  private static final Extension OWN = Extension.SPARK_NUMBER;

  private BitFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(BitwiseAnd.class, Extension.ARITHMETIC, "bitwise_and")
        .add(BitwiseOr.class, Extension.ARITHMETIC, "bitwise_or")
        .add(BitwiseXor.class, Extension.ARITHMETIC, "bitwise_xor")
        .add(BitwiseNot.class, Extension.ARITHMETIC, "bitwise_not")
        .add(ShiftLeft.class, shift("shift_left"))
        .add(ShiftRight.class, shift("shift_right"))
        .add(ShiftRightUnsigned.class, shift("shift_right_unsigned"))
        .add(BitwiseCount.class, BitFunctions::count)
        .add(BitwiseGet.class, BitFunctions::bit)
        .add(Bin.class, Extension.NARROWS, "to_bin")
        .add(
            Conv.class,
            (conv, scope) ->
                scope
                    .call(OWN, "spark_conv")
                    .option("overflow", conv.ansiEnabled() ? "ERROR" : "SATURATE")
                    .like(conv))
        .add(
            Murmur3Hash.class,
            (hash, scope) -> hash("spark_hash", hash, Literals.of(hash.seed()), scope))
        .add(
            XxHash64.class,
            (hash, scope) -> hash("spark_xxhash64", hash, Literals.of(hash.seed()), scope))
        .add(BloomFilterMightContain.class, BitFunctions::mightContain);
    addBitmap(table, "bitmapBucketNumber", "spark_bitmap_bucket_number");
    addBitmap(table, "bitmapBitPosition", "spark_bitmap_bit_position");
    addBitmap(table, "bitmapCount", "spark_bitmap_count");
  }

  /** What {@code hex} gives for a long. */
  static Term hex(Term number, Scope scope) {
    Term digits =
        scope.call(Extension.NARROWS, "to_hex").of(number).returning(DataTypes.StringType);
    return scope.call(Extension.STRING, "upper").of(digits).returning(DataTypes.StringType);
  }

  /** The engine reads the filter once, so it must be known when the plan is made. */
  private static Term mightContain(BloomFilterMightContain test, Scope scope) {
    Expression given = test.bloomFilterExpression();
    Term filter =
        given.foldable()
            ? Literals.of(
                Scope.constant(given, "A Bloom filter").orElse(null), DataTypes.BinaryType)
            : scope.term(given);
    Unsupported.when(!filter.proto().hasLiteral(), "A Bloom filter that is not constant");
    return scope
        .call(Extension.SPARK_AGGREGATE, "spark_might_contain")
        .of(filter, Terms.cast(scope.term(test.valueExpression()), DataTypes.LongType))
        .returning(DataTypes.BooleanType);
  }

  private static void addBitmap(ExpressionTable table, String method, String name) {
    table.addStatic(
        BitmapExpressionUtils.class, method, (call, scope) -> scope.call(OWN, name).like(call));
  }

  /** As in Java, the count is taken modulo the width. */
  private static ExpressionTable.Translation<BinaryExpression> shift(String name) {
    return (shift, scope) -> {
      int mask = shift.dataType().defaultSize() * Byte.SIZE - 1;
      Term count =
          scope
              .call(Extension.ARITHMETIC, "bitwise_and")
              .of(scope.term(shift.right()), Literals.of(mask))
              .returning(DataTypes.IntegerType);
      return scope
          .call(Extension.ARITHMETIC, name)
          .of(scope.term(shift.left()), count)
          .returning(shift.dataType());
    };
  }

  /** Spark counts the bits of a long, whatever the type. */
  private static Term count(BitwiseCount count, Scope scope) {
    return scope
        .call(Extension.NARROWS, "bit_count")
        .of(Terms.cast(scope.term(count.child()), DataTypes.LongType))
        .returning(count.dataType());
  }

  private static Term bit(BitwiseGet get, Scope scope) {
    Term bit =
        scope.call(OWN, "spark_bit_get").of(scope.children(get)).returning(get.left().dataType());
    return Terms.castOrNull(bit, get.dataType());
  }

  private static Term hash(String name, Expression hash, Term seed, Scope scope) {
    List<Term> values = scope.children(hash);
    if (values.isEmpty()) {
      return seed;
    }
    StructType row = new StructType();
    for (Term value : values) {
      row = row.add("value" + row.size(), value.type());
    }
    Term hashed = values.size() == 1 ? values.get(0) : Terms.struct(values, row);
    return scope.call(OWN, name).of(hashed, seed).returning(hash.dataType());
  }
}
