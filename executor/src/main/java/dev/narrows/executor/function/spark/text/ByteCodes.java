package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.text.Encodings;
import dev.narrows.generator.ScalarFunction;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HexFormat;

/** Bytes as hexadecimal or Base64 digits, and back. */
final class ByteCodes {
  static final byte[] HEX_DIGITS = "0123456789ABCDEF".getBytes(StandardCharsets.UTF_8);

  private ByteCodes() {}

  @ScalarFunction({"spark_hex(binary) -> string", "spark_hex(string) -> string"})
  static void toHex(Text bytes, TextWriter writer) {
    Encodings.appendHex(bytes, HEX_DIGITS, writer);
  }

  @ScalarFunction("spark_hex(i64) -> string")
  static void numberToHex(long value, TextWriter writer) {
    for (int shift = (63 - Long.numberOfLeadingZeros(value | 1)) & ~3; shift >= 0; shift -= 4) {
      writer.appendByte(HEX_DIGITS[(int) (value >>> shift) & 0xF]);
    }
  }

  /** An odd number of digits has a zero before it. */
  @ScalarFunction(value = "spark_unhex(string) -> binary", options = ON_ERROR)
  static void fromHex(Text text, TextWriter writer, Failures failures) {
    int value = 0;
    for (int offset = text.start(); offset < text.end(); offset++) {
      if (!HexFormat.isHexDigit(text.data()[offset])) {
        writer.discardRow();
        failures.mark(Failure.DOMAIN);
        return;
      }
      value = (value << 4) | HexFormat.fromHexDigit(text.data()[offset]);
      if ((text.end() - offset) % 2 == 1) {
        writer.appendByte(value);
      }
    }
  }

  @ScalarFunction("spark_base64(binary, boolean) -> string")
  static void toBase64(Text bytes, boolean breaksLines, TextWriter writer) {
    writer.append(
        (breaksLines ? Base64.getMimeEncoder() : Base64.getEncoder()).encode(bytes.toBytes()));
  }

  /** Unless it is strict, it passes over all that is no digit. */
  @ScalarFunction(value = "spark_unbase64(string, boolean) -> binary", options = ON_ERROR)
  static void fromBase64(Text text, boolean isStrict, TextWriter writer, Failures failures) {
    if (isStrict && !isBase64(text)) {
      failures.mark(Failure.DOMAIN);
      return;
    }
    try {
      writer.append(Base64.getMimeDecoder().decode(text.toBytes()));
    } catch (IllegalArgumentException _) {
      failures.mark(Failure.DOMAIN);
    }
  }

  /** Digits and white space, and then either no padding or just the right padding. */
  private static boolean isBase64(Text text) {
    int end = text.end();
    while (end > text.start() && text.data()[end - 1] == '=') {
      end--;
    }
    int digits = 0;
    for (int offset = text.start(); offset < end; offset = text.next(offset)) {
      int next = text.codePointAt(offset);
      if (next == '+' || next == '/' || (next < 0x80 && Character.isLetterOrDigit(next))) {
        digits++;
      } else if (!Character.isWhitespace(next)) {
        return false;
      }
    }
    int padding = text.end() - end;
    return digits % 4 != 1 && (padding == 0 || padding == Math.floorMod(-digits, 4));
  }
}
