package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.json.JsonStrings;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.spark.number.JavaDigits;
import dev.narrows.executor.function.spark.number.Printing;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.generator.ScalarFunction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Writes JSON as Jackson does, with no white space, and each number and string in one form. */
final class JsonOutput {
  private static final HexFormat DIGITS = HexFormat.of().withUpperCase();
  private static final int FIRST_OF_FOUR_BYTES = 0xF0;

  private final JsonNumbers numbers = new JsonNumbers();
  private final JavaDigits digits;

  JsonOutput(Binding binding) {
    digits = JavaDigits.of(binding);
  }

  @ScalarFunction("spark_json_quote(string) -> string")
  static void quote(Text text, TextWriter writer) {
    writer.appendByte('"');
    escape(text.data(), text.start(), text.end(), writer);
    writer.appendByte('"');
  }

  @ScalarFunction(value = "spark_json_float(float) -> string", options = JavaDigits.OPTION)
  static void ofFloat(double value, NumberCasts.Reals reals, JavaDigits digits, TextWriter writer) {
    appendFloat(value, reals.argument(), digits, writer);
  }

  static void escape(byte[] text, int from, int to, TextWriter writer) {
    JsonStrings.escape(text, from, to, DIGITS, writer);
  }

  /** Writes the text that a string stands for. */
  static void unquote(byte[] data, int from, int to, TextWriter writer) {
    if (JsonStrings.hasEscapes(data, from, to)) {
      int offset = writer.extend(to - from);
      int end = JsonStrings.decode(data, from, to, writer.data(), offset);
      writer.retract(writer.position() - end);
    } else {
      writer.append(data, from + 1, to - 1);
    }
  }

  /** Passes a value, and writes the text of a string, or the JSON of anything else. */
  void copyAsText(JsonScanner scanner, TextWriter writer) {
    if (scanner.peek() != '"') {
      copy(scanner, true, writer);
      return;
    }
    int start = scanner.position();
    scanner.skipValue();
    unquote(scanner.data(), start, scanner.position(), writer);
  }

  /**
   * Passes a value, and writes it.
   *
   * @param escapesPairs whether characters outside the basic plane are escaped, as they are where
   *     Jackson writes bytes
   */
  void copy(JsonScanner scanner, boolean escapesPairs, TextWriter writer) {
    int first = scanner.peek();
    if (first == '{' || first == '[') {
      copyMembers(scanner, escapesPairs, writer);
      return;
    }
    int start = scanner.position();
    scanner.skipValue();
    switch (first) {
      case '"' -> copyString(scanner.data(), start, scanner.position(), escapesPairs, writer);
      case 't', 'f', 'n' -> writer.append(scanner.data(), start, scanner.position());
      default -> copyNumber(scanner.data(), start, scanner.position(), writer);
    }
  }

  private void copyMembers(JsonScanner scanner, boolean escapesPairs, TextWriter writer) {
    boolean isObject = scanner.peek() == '{';
    writer.appendByte(scanner.peek());
    boolean more = scanner.enter();
    while (more) {
      if (isObject) {
        copyString(scanner.data(), scanner.nameStart(), scanner.nameEnd(), escapesPairs, writer);
        writer.appendByte(':');
      }
      copy(scanner, escapesPairs, writer);
      more = scanner.advance(isObject);
      if (more) {
        writer.appendByte(',');
      }
    }
    writer.appendByte(isObject ? '}' : ']');
  }

  private void copyNumber(byte[] data, int from, int to, TextWriter writer) {
    if (!JsonNumbers.isWhole(data, from, to)) {
      appendFloat(numbers.toFloat(data, from, to, false), false, digits, writer);
    } else if (data[from] == '-' && data[from + 1] == '0') {
      writer.appendByte('0');
    } else {
      writer.append(data, from, to);
    }
  }

  private static void appendFloat(
      double value, boolean real, JavaDigits digits, TextWriter writer) {
    if (Double.isFinite(value)) {
      Printing.appendFloat(value, real, digits, writer);
    } else {
      writer.append("\"" + value + "\"");
    }
  }

  private static void copyString(
      byte[] data, int from, int to, boolean escapesPairs, TextWriter writer) {
    writer.appendByte('"');
    if (JsonStrings.hasEscapes(data, from, to)) {
      byte[] text = new byte[to - from + BytesVector.PADDING];
      appendEscaped(text, 0, JsonStrings.decode(data, from, to, text, 0), escapesPairs, writer);
    } else {
      appendEscaped(data, from + 1, to - 1, escapesPairs, writer);
    }
    writer.appendByte('"');
  }

  private static void appendEscaped(
      byte[] text, int from, int to, boolean escapesPairs, TextWriter writer) {
    int done = from;
    for (int offset = from; escapesPairs && offset < to; offset++) {
      if ((text[offset] & FIRST_OF_FOUR_BYTES) == FIRST_OF_FOUR_BYTES) {
        escape(text, done, offset, writer);
        String pair = new String(text, offset, 4, StandardCharsets.UTF_8);
        writer.append("\\u" + DIGITS.toHexDigits(pair.charAt(0)));
        writer.append("\\u" + DIGITS.toHexDigits(pair.charAt(1)));
        done = offset + 4;
      }
    }
    escape(text, done, to, writer);
  }
}
