package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.NumberForms;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.ShortestDecimal;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Rounding;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.generator.ScalarFunction;
import java.util.IllegalFormatException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One constant specifier of format_string, such as {@code %05d}, as the JDK applies it. */
final class Specifier {
  private static final Pattern PLAIN_INTEGER = Pattern.compile("%(0?)([1-9]\\d?)?d");
  private static final Pattern PLAIN_FRACTION = Pattern.compile("%\\.(\\d)f");

  /** Between these, all versions of Java take a double for the same decimal digits. */
  private static final double LEAST_SETTLED = 1e-7;

  private static final double MOST_SETTLED = 1e15;

  private final String text;
  private final Type type;
  private final byte[] digits = new byte[2 * NumberForms.MAX_LENGTH];
  private final Wide number = new Wide();
  private final ShortestDecimal shortest = new ShortestDecimal();

  /** The width of a plain integer, or else -1. */
  private final int width;

  private final boolean padsWithZeros;

  /** The places of a plain fraction, or else -1. */
  private final int places;

  private Specifier(String text, Type type) {
    this.text = text;
    this.type = type;
    Matcher integer = PLAIN_INTEGER.matcher(text);
    Matcher fraction = PLAIN_FRACTION.matcher(text);
    width =
        integer.matches()
            ? Integer.parseInt(Objects.requireNonNullElse(integer.group(2), "0"))
            : -1;
    padsWithZeros = text.startsWith("%0");
    places = fraction.matches() ? Integer.parseInt(fraction.group(1)) : -1;
  }

  static Specifier of(KernelContext context) {
    if (!(context.literals().getFirst().orElse(Value.NULL) instanceof Value.OfBytes given)) {
      throw QueryException.unsupported("A format that is not constant");
    }
    return new Specifier(given.text(), context.binding().argumentType(1));
  }

  @ScalarFunction("spark_format(string, string) -> string")
  static void ofString(Text unused, Text value, Specifier specifier, TextWriter writer) {
    specifier.append(value.toString(), writer);
  }

  @ScalarFunction("spark_format(string, boolean) -> string")
  static void ofBoolean(Text unused, boolean value, Specifier specifier, TextWriter writer) {
    specifier.append(value, writer);
  }

  @ScalarFunction("spark_format(string, int) -> string")
  static void ofInteger(Text unused, long value, Specifier specifier, TextWriter writer) {
    if (specifier.width < 0) {
      specifier.append(specifier.boxed(value), writer);
      return;
    }
    int end = NumberForms.writeExact(specifier.number.set(value), 0, specifier.digits, 0);
    int sign = value < 0 && specifier.padsWithZeros ? 1 : 0;
    writer.append(specifier.digits, 0, sign);
    for (int length = end; length < specifier.width; length++) {
      writer.appendByte(specifier.padsWithZeros ? '0' : ' ');
    }
    writer.append(specifier.digits, sign, end);
  }

  /** The JDK rounds the shortest digits that stand for the double, and a tie away from zero. */
  @ScalarFunction("spark_format(string, fp64) -> string")
  static void ofDouble(
      Text unused, double value, Specifier specifier, TextWriter writer, Failures failures) {
    double magnitude = Math.abs(value);
    if (specifier.places >= 0 && magnitude < MOST_SETTLED) {
      specifier.appendFraction(value, writer);
    } else if (hasSettledDigits(value)) {
      specifier.append(value, writer);
    } else {
      failures.mark(Failure.UNSETTLED);
    }
  }

  static boolean hasSettledDigits(double value) {
    double magnitude = Math.abs(value);
    return magnitude == 0
        || !Double.isFinite(value)
        || (magnitude > LEAST_SETTLED && magnitude < MOST_SETTLED);
  }

  private void appendFraction(double value, TextWriter writer) {
    shortest.read(value, false);
    number.set(shortest.digits());
    if (shortest.scale() > places) {
      Rounding.TIE_AWAY_FROM_ZERO.dropDigits(
          number, Math.min(shortest.scale() - places, PowersOfTen.MAX_LONG_EXPONENT));
    }
    for (int scale = shortest.scale(); scale < places; scale++) {
      number.multiply(10);
    }
    if (Math.copySign(1, value) < 0) {
      writer.appendByte('-');
    }
    writer.append(digits, 0, NumberForms.writeExact(number, places, digits, 0));
  }

  /** The type decides how many hexadecimal digits a negative number has. */
  private Object boxed(long value) {
    return switch (type) {
      case Type.Simple.TINYINT -> (byte) value;
      case Type.Simple.SMALLINT -> (short) value;
      case Type.Simple.INTEGER -> (int) value;
      default -> value;
    };
  }

  private void append(Object value, TextWriter writer) {
    try {
      writer.append(String.format(Locale.US, text, value));
    } catch (IllegalFormatException invalid) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "A format is not valid: " + invalid.getMessage());
    }
  }
}
