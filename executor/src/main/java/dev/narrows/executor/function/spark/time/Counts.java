package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Shortcut;
import dev.narrows.executor.function.loop.Wide;
import dev.narrows.executor.function.number.Scales;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.generator.ScalarFunction;
import java.math.MathContext;

/** Between times or intervals and plain numbers of days, months, microseconds or seconds. */
final class Counts {
  private static final double LONG_LIMIT = 0x1p63;

  /** Spark's interpreter rounds a product to these digits, and its generated code does not. */
  private static final int ROUNDED_DIGITS = MathContext.DECIMAL128.getPrecision();

  private Counts() {}

  /** The values stay as they are, so nothing is copied. */
  static final class Relabelling implements Shortcut {
    Relabelling(KernelContext unused) {}

    @Override
    public FlatVector apply(FlatVector[] arguments, int size) {
      return arguments[0];
    }
  }

  record Scale(int digits) {
    static Scale of(Binding binding) {
      return new Scale(Scales.of(binding).left());
    }
  }

  @ScalarFunction(
      value = {
        "spark_to_count(date) -> i32",
        "spark_to_count(timestamp) -> i64",
        "spark_from_count(i32) -> date",
        "spark_from_count(i32) -> interval_year",
        "spark_from_count(i64) -> timestamp_tz",
        "spark_from_count(i64) -> timestamp_local",
        "spark_from_count(i64) -> interval_day"
      },
      shortcut = Relabelling.class)
  static long relabel(long value) {
    return value;
  }

  @ScalarFunction("spark_unix_seconds(timestamp) -> i64")
  static long seconds(long value) {
    return Micros.second(value);
  }

  @ScalarFunction("spark_unix_millis(timestamp) -> i64")
  static long millis(long value) {
    return Math.floorDiv(value, Micros.PER_MILLISECOND);
  }

  /** Fails unless the microseconds are whole and fit. */
  @ScalarFunction("spark_seconds_to_micros(decimal) -> i64")
  static long exactMicros(Wide seconds, Scale scale, Failures failures) {
    int excess = scale.digits() - Micros.DIGITS;
    if (dropDigits(seconds, excess)) {
      return failures.fail(Failure.NOT_WHOLE);
    }
    return seconds.isNarrow()
        ? LongRange.ALL.multiply(seconds.low(), PowersOfTen.asLong(Math.max(0, -excess)), failures)
        : failures.fail(Failure.OVERFLOW);
  }

  /** As Spark's cast, this drops finer digits and keeps the low 64 bits. */
  @ScalarFunction("spark_seconds_to_wrapped_micros(decimal) -> i64")
  static long wrappedMicros(Wide seconds, Scale scale, Failures failures) {
    if (!seconds.isNarrow() && seconds.toBigDecimal(0).precision() > ROUNDED_DIGITS) {
      return failures.fail(Failure.UNSETTLED);
    }
    int excess = scale.digits() - Micros.DIGITS;
    dropDigits(seconds, excess);
    return seconds.low() * PowersOfTen.asLong(Math.max(0, -excess));
  }

  @ScalarFunction(
      value = "spark_float_seconds_to_micros(float) -> i64",
      options = {Failures.ON_ERROR, "overflow: ERROR, NULL, SATURATE"})
  static long microsOfFloat(double seconds, Failures failures) {
    double micros = seconds * Micros.PER_SECOND;
    if (!Double.isFinite(seconds)) {
      failures.mark(Failure.NO_SUCH_TIME);
    } else if (Math.abs(micros) > LONG_LIMIT) {
      failures.mark(Failure.OVERFLOW);
    }
    return (long) micros;
  }

  /** Returns whether any of them was not zero. */
  private static boolean dropDigits(Wide value, int digits) {
    long dropped = 0;
    for (int rest = digits; rest > 0; rest -= PowersOfTen.MAX_LONG_EXPONENT) {
      dropped |= value.divide(PowersOfTen.asLong(Math.min(rest, PowersOfTen.MAX_LONG_EXPONENT)));
    }
    return dropped != 0;
  }
}
