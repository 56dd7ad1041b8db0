package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import com.google.common.base.Utf8;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Text in the form that HTML gives the fields of a query. */
final class UrlCodes {
  private UrlCodes() {}

  @ScalarFunction("spark_url_encode(string) -> string")
  static void encode(Text text, TextWriter writer) {
    for (int offset = text.start(); offset < text.end(); offset++) {
      byte next = text.data()[offset];
      if (next == ' ') {
        writer.appendByte('+');
      } else if (next > 0 && (Character.isLetterOrDigit(next) || "-_.*".indexOf(next) >= 0)) {
        writer.appendByte(next);
      } else {
        writer.appendByte('%');
        writer.appendByte(ByteCodes.HEX_DIGITS[(next >> 4) & 0xF]);
        writer.appendByte(ByteCodes.HEX_DIGITS[next & 0xF]);
      }
    }
  }

  /** Bytes that are not UTF-8 become replacement characters. */
  @ScalarFunction(value = "spark_url_decode(string) -> string", options = ON_ERROR)
  static void decode(Text text, TextWriter writer, Failures failures) {
    byte[] data = text.data();
    int start = writer.position();
    int offset = text.start();
    while (offset < text.end()) {
      if (data[offset] != '%') {
        writer.appendByte(data[offset] == '+' ? ' ' : data[offset]);
        offset++;
      } else if (isEscape(data, offset, text.end())) {
        writer.appendByte(
            (HexFormat.fromHexDigit(data[offset + 1]) << 4)
                | HexFormat.fromHexDigit(data[offset + 2]));
        offset += 3;
      } else {
        writer.discardRow();
        failures.mark(
            isNumber(text.narrow(offset + 1, text.skip(offset + 1, 2)))
                ? Failure.UNSETTLED
                : Failure.DOMAIN);
        return;
      }
    }
    int length = writer.position() - start;
    if (!Utf8.isWellFormed(writer.data(), start, length)) {
      String repaired = new String(writer.data(), start, length, StandardCharsets.UTF_8);
      writer.discardRow();
      writer.append(repaired);
    }
  }

  /** Whether the percent sign here has two hexadecimal digits after it. */
  static boolean isEscape(byte[] data, int offset, int end) {
    return offset + 2 < end
        && HexFormat.isHexDigit(data[offset + 1])
        && HexFormat.isHexDigit(data[offset + 2]);
  }

  /** Older versions of Java take any number as an escape, as in %+1. */
  private static boolean isNumber(Text digits) {
    if (digits.codePoints() < 2) {
      return false;
    }
    int first = digits.codePointAt(digits.start());
    int second = Character.digit(digits.codePointAt(digits.next(digits.start())), 16);
    return second >= 0
        && (first == '+' || Character.digit(first, 16) >= 0 || (first == '-' && second == 0));
  }
}
