package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;

/** Spark's LIKE, which is the standard's once the pattern is respelled. */
final class LikePatterns {
  private LikePatterns() {}

  /** The pattern with a backslash as its escape. Only a wildcard or an escape may be escaped. */
  @ScalarFunction("spark_like_pattern(string, i32) -> string")
  static void respell(Text pattern, long escape, TextWriter writer, Failures failures) {
    boolean isEscaped = false;
    for (int offset = pattern.start(); offset < pattern.end(); offset = pattern.next(offset)) {
      int codePoint = pattern.codePointAt(offset);
      if (!isEscaped && codePoint == escape) {
        isEscaped = true;
        continue;
      }
      if (isEscaped && codePoint != '%' && codePoint != '_' && codePoint != escape) {
        failures.mark(Failure.MALFORMED);
      }
      if (isEscaped || codePoint == '\\') {
        writer.appendByte('\\');
      }
      writer.appendCodePoint(codePoint);
      isEscaped = false;
    }
    if (isEscaped) {
      failures.mark(Failure.DANGLING_ESCAPE);
    }
  }
}
