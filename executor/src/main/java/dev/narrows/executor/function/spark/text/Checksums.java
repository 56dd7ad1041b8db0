package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;
import java.util.zip.CRC32;

/** Sums that reveal a slip. */
final class Checksums {
  private Checksums() {}

  record Redundancy(CRC32 check) {
    static Redundancy of(Binding unused) {
      return new Redundancy(new CRC32());
    }
  }

  @ScalarFunction("spark_crc32(binary) -> i64")
  static long cyclicRedundancy(Text bytes, Redundancy redundancy) {
    redundancy.check().reset();
    redundancy.check().update(bytes.data(), bytes.start(), bytes.length());
    return redundancy.check().getValue();
  }

  @ScalarFunction("spark_luhn_check(string) -> boolean")
  static boolean passesLuhn(Text text) {
    long sum = 0;
    int weight = 1;
    for (int end = text.end(); end > text.start(); end = text.previous(end)) {
      int digit = digitOf(text.codePointAt(text.previous(end)));
      if (digit < 0) {
        return false;
      }
      sum += (digit * weight) % 10 + (digit * weight) / 10;
      weight = 3 - weight;
    }
    return text.length() > 0 && sum % 10 == 0;
  }

  /** Spark takes the digits of every script in the basic plane. Other characters give -1. */
  static int digitOf(int codePoint) {
    return Character.isBmpCodePoint(codePoint) ? Character.digit(codePoint, 10) : -1;
  }
}
