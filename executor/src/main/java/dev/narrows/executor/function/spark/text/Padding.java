package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;

/** Functions that fill a value up to a length. */
final class Padding {
  private Padding() {}

  /** A CHAR column is read so. Unlike rpad, it never cuts. */
  @ScalarFunction("spark_pad_spaces(string, i32) -> string")
  static void padWithSpaces(Text text, long length, TextWriter writer) {
    writer.append(text);
    int missing = (int) Math.max(length - text.codePoints(), 0);
    int offset = writer.extend(missing);
    Arrays.fill(writer.data(), offset, offset + missing, (byte) ' ');
  }

  @ScalarFunction("spark_lpad(binary, i32, binary) -> binary")
  static void padStart(Text bytes, long length, Text fill, TextWriter writer, Failures failures) {
    appendFill(fill, length - bytes.length(), writer, failures);
    appendCut(bytes, length, writer);
  }

  @ScalarFunction("spark_rpad(binary, i32, binary) -> binary")
  static void padEnd(Text bytes, long length, Text fill, TextWriter writer, Failures failures) {
    appendCut(bytes, length, writer);
    appendFill(fill, length - bytes.length(), writer, failures);
  }

  private static void appendFill(Text fill, long length, TextWriter writer, Failures failures) {
    if (fill.length() > 0 && length > TextWriter.MAX_LENGTH) {
      failures.mark(Failure.TOO_LONG);
      return;
    }
    for (long missing = length; missing > 0 && fill.length() > 0; missing -= fill.length()) {
      appendCut(fill, missing, writer);
    }
  }

  private static void appendCut(Text bytes, long length, TextWriter writer) {
    writer.append(
        bytes.data(), bytes.start(), bytes.start() + Math.clamp(length, 0, bytes.length()));
  }
}
