package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.PartsWriter;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.text.Splitting;
import dev.narrows.executor.vector.Bytes;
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

  /** What precedes the delimiter of this number, or follows it if counted from the end. */
  @ScalarFunction("spark_substring_index(string, string, i32) -> string")
  static Text upToDelimiter(Text text, Text delimiter, long count) {
    if (count == 0 || delimiter.length() == 0) {
      return text.narrow(text.start(), text.start());
    }
    if (count < 0) {
      return afterDelimiter(text, delimiter, (int) -count);
    }
    // Delimiters may overlap.
    int found = text.start() - 1;
    for (long left = count; left > 0 && found < text.end(); left--) {
      found = text.findDelimiter(delimiter, found + 1);
    }
    return text.narrow(text.start(), found);
  }

  /** The least count is still negative here, and Spark then looks for no delimiter at all. */
  private static Text afterDelimiter(Text text, Text delimiter, int count) {
    if (count < 0) {
      throw QueryException.unsupported("The count " + count + " in substring_index");
    }
    int left = count;
    for (int start = text.end() - delimiter.length(); start >= text.start(); start--) {
      if (text.data()[start] == delimiter.data()[delimiter.start()]
          && Bytes.equal(
              text.data(), start, delimiter.data(), delimiter.start(), delimiter.length())
          && --left == 0) {
        return text.narrow(start + delimiter.length(), text.end());
      }
    }
    return text;
  }

  /** An empty delimiter occurs nowhere. */
  @ScalarFunction("spark_split_at(string, string) -> strings")
  static void splitAt(Text text, Text delimiter, PartsWriter parts) {
    Splitting.addFields(text, delimiter, null, parts);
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
