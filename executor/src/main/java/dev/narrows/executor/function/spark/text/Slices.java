package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;

/** Functions whose result is a part of their argument, and so is not copied. */
final class Slices {
  private Slices() {}

  @ScalarFunction("spark_substring(string, i32, i32) -> string")
  static Text substring(Text text, long position, long length) {
    long skipped = position < 0 ? text.codePoints() + position : Math.max(position - 1, 0);
    int from = text.skip(text.start(), skipped);
    return text.narrow(from, text.skip(from, length + Math.min(skipped, 0)));
  }

  @ScalarFunction("spark_substring(binary, i32, i32) -> binary")
  static Text subarray(Text bytes, long position, long length) {
    long skipped = position < 0 ? bytes.length() + position : Math.max(position - 1, 0);
    int from = Math.clamp(skipped, 0, bytes.length());
    int to = Math.clamp(skipped + length, from, bytes.length());
    return bytes.narrow(bytes.start() + from, bytes.start() + to);
  }

  /** Only spaces may be cut off. */
  @ScalarFunction("spark_limit_length(string, i32) -> string")
  static Text limitLength(Text text, long limit, Failures failures) {
    int end = text.skip(text.start(), limit);
    for (int offset = end; offset < text.end(); offset++) {
      if (text.data()[offset] != ' ') {
        failures.mark(Failure.WRONG_LENGTH);
        break;
      }
    }
    return text.narrow(text.start(), end);
  }
}
