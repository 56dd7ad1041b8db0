package dev.narrows.executor.function.spark.number;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PlainNumber;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Casts from strings. Spark reads floats and decimals as Java does, so rare forms go to the JDK.
 */
final class Reading {
  private static final int DELETE = 0x7F;
  private static final int LOWER_CASE_BIT = 0x20;

  /** BigDecimal takes quadratic time in the digits that it reads or drops. */
  private static final int MAX_DECIMAL_DIGITS = 16_384;

  private static final byte[][] TRUE = words("true", "t", "1", "yes", "y");
  private static final byte[][] FALSE = words("false", "f", "0", "no", "n");

  private Reading() {}

  /** The legacy rules drop a fraction, and then ask for no digit before the point. */
  @ScalarFunction(
      value = "spark_cast(string) -> int",
      options = {Rules.OPTION, ON_ERROR})
  static long toInteger(Text text, Rules rules, LongRange range, Failures failures) {
    byte[] data = trim(text, DELETE).data();
    int sign = PlainNumber.isNegative(text) ? -1 : 1;
    int offset = PlainNumber.afterSign(text);
    if (offset == text.end()) {
      return failures.fail(Failure.MALFORMED);
    }
    long value = 0;
    for (; offset < text.end() && isDigit(data[offset]); offset++) {
      long digit = (long) data[offset] - '0';
      value = range.add(range.multiply(value, 10, failures), sign * digit, failures);
    }
    if (rules == Rules.LEGACY && offset < text.end() && data[offset] == '.') {
      do {
        offset++;
      } while (offset < text.end() && isDigit(data[offset]));
    }
    return offset == text.end() ? value : failures.fail(Failure.MALFORMED);
  }

  @ScalarFunction(value = "spark_cast(string) -> decimal", options = ON_ERROR)
  static Wide toDecimal(Text text, Scales scales, PlainNumber plain, Failures failures) {
    if (plain.read(trim(text, ' '))) {
      return scales.fit(plain.unscaled(), plain.scale(), failures);
    }
    BigDecimal value = mayBeDecimal(text) ? parseDecimal(text) : null;
    return value == null
        ? plain.unscaled().set(failures.fail(Failure.MALFORMED))
        : scales.fit(value, plain.unscaled(), failures);
  }

  @ScalarFunction(value = "spark_cast(string) -> float", options = ON_ERROR)
  static double toFloat(Text text, NumberCasts.Reals reals, PlainNumber plain, Failures failures) {
    if (plain.read(trim(text, ' '))) {
      return NumberCasts.nearestFloat(plain, reals.result());
    }
    String written = text.toString();
    int first = PlainNumber.afterSign(text);
    if (first == text.end() || !(isDigit(text.data()[first]) || text.data()[first] == '.')) {
      return namedFloat(written, failures);
    }
    try {
      return reals.result() ? Float.parseFloat(written) : Double.parseDouble(written);
    } catch (NumberFormatException _) {
      return (double) failures.fail(Failure.MALFORMED);
    }
  }

  @ScalarFunction(value = "spark_cast(string) -> boolean", options = ON_ERROR)
  static boolean toBoolean(Text text, Failures failures) {
    boolean isTrue = isAmong(trim(text, DELETE), TRUE);
    if (!isTrue && !isAmong(text, FALSE)) {
      failures.mark(Failure.MALFORMED);
    }
    return isTrue;
  }

  /** NaN takes a sign only as Java spells it. */
  private static double namedFloat(String name, Failures failures) {
    if (name.equals("+NaN") || name.equals("-NaN")) {
      return Double.NaN;
    }
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> (double) failures.fail(Failure.MALFORMED);
    };
  }

  /** Spares most other text an exception. The digits of any script count. */
  private static boolean mayBeDecimal(Text text) {
    for (int offset = text.start(); offset < text.end(); offset++) {
      byte next = text.data()[offset];
      if (next >= 0 && !isDigit(next) && "+-.eE".indexOf(next) < 0) {
        return false;
      }
    }
    return text.length() > 0;
  }

  private static @Nullable BigDecimal parseDecimal(Text text) {
    if (text.length() <= MAX_DECIMAL_DIGITS) {
      try {
        BigDecimal value = new BigDecimal(text.toString());
        boolean overflows = value.signum() != 0 && value.scale() < 0;
        if (overflows || Math.abs((long) value.scale()) <= MAX_DECIMAL_DIGITS) {
          return value;
        }
      } catch (NumberFormatException _) {
        return null;
      }
    }
    throw QueryException.unsupported("A decimal of more than 16,384 digits");
  }

  private static boolean isAmong(Text text, byte[][] words) {
    for (byte[] word : words) {
      int same = 0;
      while (same < word.length
          && (text.data()[text.start() + same] | LOWER_CASE_BIT) == word[same]) {
        same++;
      }
      if (same == word.length && same == text.length()) {
        return true;
      }
    }
    return false;
  }

  /** Takes the characters up to the space off both ends, and one other. */
  private static Text trim(Text text, int other) {
    int start = text.start();
    int end = text.end();
    while (start < end && isBlank(text.data()[start], other)) {
      start++;
    }
    while (end > start && isBlank(text.data()[end - 1], other)) {
      end--;
    }
    return text.narrow(start, end);
  }

  private static boolean isBlank(byte value, int other) {
    return (value >= 0 && value <= ' ') || value == other;
  }

  private static boolean isDigit(byte value) {
    return value >= '0' && value <= '9';
  }

  private static byte[][] words(String... words) {
    return Stream.of(words).map(word -> word.getBytes(UTF_8)).toArray(byte[][]::new);
  }
}
