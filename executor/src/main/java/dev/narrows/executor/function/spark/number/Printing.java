package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.NumberForms;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.NumberCasts;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.generator.ScalarFunction;
import java.math.BigDecimal;

/** Numbers as Java writes them. */
public final class Printing {
  // Outside these decimal exponents, numbers are written in scientific notation.
  private static final int LEAST_PLAIN_FLOAT = -3;
  private static final int GREATEST_PLAIN_FLOAT = 6;
  private static final int LEAST_PLAIN_DECIMAL = -6;

  private Printing() {}

  @ScalarFunction(value = "spark_cast(float) -> string", options = JavaDigits.OPTION)
  static void ofFloat(double value, NumberCasts.Reals reals, JavaDigits digits, TextWriter writer) {
    appendFloat(value, reals.argument(), digits, writer);
  }

  /** As {@link BigDecimal#toString}. The standard's cast gives the plain form. */
  @ScalarFunction("spark_cast(decimal) -> string")
  static void ofDecimal(Wide value, Scales scales, TextWriter writer) {
    int offset = writer.extend(2 * NumberForms.MAX_LENGTH);
    byte[] target = writer.data();
    int leastPlainDigits = scales.left() + LEAST_PLAIN_DECIMAL;
    int end;
    if (leastPlainDigits > 0 && value.isSmallerThan(PowersOfTen.asWide(leastPlainDigits))) {
      int start = writeSign(value.signum() < 0, target, offset);
      end = NumberForms.writeMagnitude(value.abs(), 1, target, start);
      int places = end - start - 1;
      end = NumberForms.insertPoint(target, end, places);
      end = writeExponent(places - scales.left(), target, end);
    } else {
      end = NumberForms.writeExact(value, scales.left(), target, offset);
    }
    writer.retract(offset + 2 * NumberForms.MAX_LENGTH - end);
  }

  /** As {@link Double#toString(double)} or {@link Float#toString(float)}. */
  public static void appendFloat(double value, boolean real, JavaDigits digits, TextWriter writer) {
    if (!Double.isFinite(value)) {
      writer.append(Double.toString(value));
      return;
    }
    int offset = writer.extend(NumberForms.MAX_LENGTH);
    int start = writeSign(Double.doubleToRawLongBits(value) < 0, writer.data(), offset);
    digits.read(Math.abs(value), real);
    int end = writeFloat(digits.unscaled().low(), digits.scale(), writer.data(), start);
    writer.retract(offset + NumberForms.MAX_LENGTH - end);
  }

  /** There is always a digit after the point. */
  private static int writeFloat(long digits, int scale, byte[] target, int offset) {
    int places = Math.max(1, NumberForms.countDigits(digits)) - 1;
    int exponent = places - scale;
    boolean isPlain = exponent >= LEAST_PLAIN_FLOAT && exponent <= GREATEST_PLAIN_FLOAT;
    int known = isPlain ? scale : places;
    int shown = Math.max(1, known);
    long padded = digits * PowersOfTen.asLong(shown - known);
    int end = NumberForms.writeDigits(padded, shown + 1, target, offset);
    end = NumberForms.insertPoint(target, end, shown);
    return isPlain ? end : writeExponent(exponent, target, end);
  }

  private static int writeExponent(int exponent, byte[] target, int offset) {
    target[offset] = 'E';
    int start = writeSign(exponent < 0, target, offset + 1);
    return NumberForms.writeDigits(Math.abs(exponent), 1, target, start);
  }

  private static int writeSign(boolean negative, byte[] target, int offset) {
    target[offset] = '-';
    return negative ? offset + 1 : offset;
  }
}
