package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.number.BitOperations;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.generator.ScalarFunction;

/** Single bits, and the places of numbers in Spark's bitmaps, whose first bit stands for 1. */
final class Bitmaps {
  private static final int BITS_IN_BITMAP = 32_768;

  private Bitmaps() {}

  @ScalarFunction("spark_bit_get(int, i32) -> int")
  static long bit(long value, long position, BitOperations.Width width, Failures failures) {
    return position < 0 || position >= width.bits()
        ? failures.fail(Failure.DOMAIN)
        : (value >> position) & 1;
  }

  @ScalarFunction("spark_bitmap_bucket_number(i64) -> i64")
  static long bucket(long value) {
    return Math.ceilDiv(value, BITS_IN_BITMAP);
  }

  @ScalarFunction("spark_bitmap_bit_position(i64) -> i64")
  static long position(long value) {
    return (value > 0 ? value - 1 : -value) % BITS_IN_BITMAP;
  }

  @ScalarFunction("spark_bitmap_count(binary) -> i64")
  static long count(Text bitmap) {
    long count = 0;
    for (int offset = bitmap.start(); offset < bitmap.end(); offset += Long.BYTES) {
      count += Long.bitCount(Bytes.word(bitmap.data(), offset, bitmap.end() - offset));
    }
    return count;
  }
}
