package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.NumberForms;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Rounding;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.generator.ScalarFunction;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** The function format_number: as {@link DecimalFormat} writes, which rounds a tie to even. */
final class GroupedNumbers {
  private static final int MAX_PLACES = 1000;

  /** Below this, a double times a power of ten errs by far less than {@link #NEAR_TIE}. */
  private static final double FEW_DIGITS = 1e13;

  private static final double LEAST_PLAIN = 1e-3;
  private static final double NEAR_TIE = 0.49;

  private final DecimalFormat format = new DecimalFormat("", new DecimalFormatSymbols(Locale.US));
  private final byte[] digits = new byte[2 * NumberForms.MAX_LENGTH];
  private final Wide rounded = new Wide();
  private final int scale;

  private GroupedNumbers(KernelContext context) {
    scale = Scales.scaleOf(context.binding().argumentType(0));
    String pattern = "";
    if (context.literals().get(1).orElse(Value.NULL) instanceof Value.OfBytes given) {
      pattern = given.text();
    } else if (context.binding().argumentType(1).equals(Type.STRING)) {
      throw QueryException.unsupported("A number format that is not constant");
    }
    try {
      format.applyLocalizedPattern(pattern.isEmpty() ? "#,##0" : pattern);
    } catch (IllegalArgumentException invalid) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "A number format is not valid: " + invalid.getMessage());
    }
  }

  static GroupedNumbers of(KernelContext context) {
    return new GroupedNumbers(context);
  }

  @ScalarFunction("spark_format_number(decimal, i32) -> string")
  static void exact(
      Wide value, long places, GroupedNumbers numbers, TextWriter writer, Failures failures) {
    if (isAllowed(places, failures)) {
      boolean isNegative = value.signum() < 0;
      int kept = (int) Math.min(places, numbers.scale);
      if (kept < numbers.scale) {
        Rounding.TIE_TO_EVEN.dropDigits(value, numbers.scale - kept);
      }
      numbers.append(isNegative, value.abs(), kept, (int) places, writer);
    }
  }

  @ScalarFunction("spark_format_number(fp64, i32) -> string")
  static void inexact(
      double value, long places, GroupedNumbers numbers, TextWriter writer, Failures failures) {
    if (!isAllowed(places, failures)) {
      return;
    }
    if (places <= PowersOfTen.MAX_LONG_EXPONENT) {
      double scaled = Math.abs(value) * PowersOfTen.asDouble(places);
      if (scaled < FEW_DIGITS && Math.abs(scaled - Math.rint(scaled)) < NEAR_TIE) {
        Wide magnitude = numbers.rounded.set((long) Math.rint(scaled));
        numbers.append(Math.copySign(1, value) < 0, magnitude, (int) places, (int) places, writer);
        return;
      }
    }
    numbers.format.setMaximumFractionDigits((int) places);
    numbers.format.setMinimumFractionDigits((int) places);
    numbers.appendFormatted(value, writer, failures);
  }

  @ScalarFunction("spark_format_number(decimal, string) -> string")
  static void exactByPattern(
      Wide value, Text unusedPattern, GroupedNumbers numbers, TextWriter writer) {
    writer.append(numbers.format.format(value.toBigDecimal(numbers.scale)));
  }

  @ScalarFunction("spark_format_number(i64, string) -> string")
  static void wholeByPattern(
      long value, Text unusedPattern, GroupedNumbers numbers, TextWriter writer) {
    writer.append(numbers.format.format(value));
  }

  @ScalarFunction("spark_format_number(fp64, string) -> string")
  static void inexactByPattern(
      double value,
      Text unusedPattern,
      GroupedNumbers numbers,
      TextWriter writer,
      Failures failures) {
    numbers.appendFormatted(value, writer, failures);
  }

  private void appendFormatted(double value, TextWriter writer, Failures failures) {
    if (Specifier.hasSettledDigits(value) && !isTinyTie(value)) {
      writer.append(format.format(value));
    } else {
      failures.mark(Failure.UNSETTLED);
    }
  }

  /** Versions of Java differ on half of the last place, if that is as small as 0.0005. */
  private boolean isTinyTie(double value) {
    double magnitude = Math.abs(value) * format.getMultiplier();
    return magnitude < LEAST_PLAIN
        && Math.abs(magnitude * Math.pow(10, format.getMaximumFractionDigits()) - 0.5)
            < 0.5 - NEAR_TIE;
  }

  private static boolean isAllowed(long places, Failures failures) {
    if (places < 0) {
      failures.giveNull();
    } else if (places > MAX_PLACES) {
      failures.mark(Failure.UNSETTLED);
    }
    return !failures.isMarked();
  }

  /** The magnitude has the first few of the places, and zeros make up the rest. */
  private void append(boolean isNegative, Wide magnitude, int kept, int places, TextWriter writer) {
    int end = NumberForms.writeMagnitude(magnitude, kept + 1, digits, 0);
    int point = end - kept;
    if (isNegative) {
      writer.appendByte('-');
    }
    for (int index = 0; index < point; index++) {
      if (index > 0 && (point - index) % 3 == 0) {
        writer.appendByte(',');
      }
      writer.appendByte(digits[index]);
    }
    if (places > 0) {
      writer.appendByte('.');
    }
    for (int index = point; index < point + places; index++) {
      writer.appendByte(index < end ? digits[index] : '0');
    }
  }
}
