package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PlainNumber;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.executor.type.Type;
import dev.narrows.generator.ScalarFunction;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Casts from strings to numbers, booleans and binaries, in the forms that PostgreSQL reads. */
final class Parsing {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,9})?");
  private static final Pattern HEX = Pattern.compile("\\\\x(\\p{XDigit}*+)");
  private static final Pattern ESCAPE = Pattern.compile("\\\\(\\\\|[0-3][0-7]{2})?");

  // BigDecimal takes quadratic time to read digits.
  private static final int MAX_DECIMAL_LENGTH = 16_384;

  private Parsing() {}

  @ScalarFunction("cast(string) -> int")
  static long toInteger(Text text, LongRange range, Failures failures) {
    byte[] data = stripped(text).data();
    int offset = text.start();
    boolean negative = text.length() > 0 && data[offset] == '-';
    if (negative || (text.length() > 0 && data[offset] == '+')) {
      offset++;
    }
    if (offset == text.end()) {
      return failures.fail(Failure.MALFORMED);
    }
    long value = 0;
    for (; offset < text.end(); offset++) {
      int digit = data[offset] - '0';
      if (digit < 0 || digit > 9) {
        return failures.fail(Failure.MALFORMED);
      }
      value = range.add(range.multiply(value, 10, failures), negative ? -digit : digit, failures);
    }
    return value;
  }

  @ScalarFunction("cast(string) -> decimal")
  static Wide toDecimal(Text text, Scales scales, PlainNumber plain, Failures failures) {
    if (plain.read(stripped(text))) {
      return scales.fit(plain.unscaled(), plain.scale(), failures);
    }
    String number = text.toString();
    if (number.length() > MAX_DECIMAL_LENGTH || !NUMBER.matcher(number).matches()) {
      return new Wide().set(failures.fail(Failure.MALFORMED));
    }
    return scales.fit(new BigDecimal(number), new Wide(), failures);
  }

  record Width(boolean real) {
    static Width of(Binding binding) {
      return new Width(binding.resultType().equals(Type.REAL));
    }
  }

  @ScalarFunction("cast(string) -> float")
  static double toFloat(Text text, Width width, PlainNumber plain, Failures failures) {
    // Its 38 digits cannot overflow a REAL, nor round to zero.
    if (plain.read(stripped(text))) {
      return NumberCasts.nearestFloat(plain, width.real());
    }
    String number = text.toString();
    Matcher matcher = NUMBER.matcher(number);
    if (!matcher.matches()) {
      return switch (number.toLowerCase(Locale.ROOT)) {
        case "nan", "+nan", "-nan" -> Double.NaN;
        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> (double) failures.fail(Failure.MALFORMED);
      };
    }
    double value = width.real() ? Float.parseFloat(number) : Double.parseDouble(number);
    if (Double.isInfinite(value)
        || (value == 0 && matcher.group(1).chars().anyMatch(digit -> digit > '0'))) {
      failures.mark(Failure.OVERFLOW);
    }
    return value;
  }

  @ScalarFunction("cast(string) -> boolean")
  static boolean toBoolean(Text text, Failures failures) {
    return switch (stripped(text).toString().toLowerCase(Locale.ROOT)) {
      case "t", "tr", "tru", "true", "y", "ye", "yes", "on", "1" -> true;
      case "f", "fa", "fal", "fals", "false", "n", "no", "of", "off", "0" -> false;
      default -> failures.fail(Failure.MALFORMED) != 0;
    };
  }

  @ScalarFunction("cast(string) -> binary")
  static void toBinary(Text text, TextWriter writer, Failures failures) {
    String source = text.toString();
    Matcher hex = HEX.matcher(source);
    byte[] bytes =
        hex.matches() && source.length() % 2 == 0
            ? HexFormat.of().parseHex(hex.group(1))
            : unescape(source, failures);
    writer.append(bytes);
  }

  static byte[] unescape(String source, Failures failures) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Matcher escape = ESCAPE.matcher(source);
    int done = 0;
    while (escape.find()) {
      String code = escape.group(1);
      if (code == null) {
        failures.mark(Failure.MALFORMED);
        return new byte[0];
      }
      bytes.writeBytes(source.substring(done, escape.start()).getBytes(StandardCharsets.UTF_8));
      bytes.write(code.length() == 1 ? '\\' : Integer.parseInt(code, 8));
      done = escape.end();
    }
    bytes.writeBytes(source.substring(done).getBytes(StandardCharsets.UTF_8));
    return bytes.toByteArray();
  }

  static Text stripped(Text text) {
    int start = text.start();
    int end = text.end();
    while (start < end && isSpace(text.data()[start])) {
      start++;
    }
    while (end > start && isSpace(text.data()[end - 1])) {
      end--;
    }
    return text.narrow(start, end);
  }

  static boolean isSpace(byte value) {
    return value == ' ' || (value >= '\t' && value <= '\r');
  }
}
