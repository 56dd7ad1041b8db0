package dev.narrows.executor.function.spark.text;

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
}
