package dev.narrows.executor.function.time;

import static dev.narrows.executor.type.IntervalValue.NANOSECONDS_PER_SECOND;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.type.Int128;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.executor.type.Type;
import dev.narrows.extensions.text.TextCursor;
import java.util.List;

/** The unit in which a type counts time. As a setting, the finest among the call's types. */
public final class Ticks {
  public static final long SECONDS_PER_DAY = IntervalValue.SECONDS_PER_DAY;

  private static final int MICROSECONDS = 6;

  private final Divisor seconds;
  private final Divisor days;
  private final long picosecondsEach;

  private Ticks(long perSecond) {
    seconds = Divisor.of(perSecond);
    days = Divisor.of(perSecond * SECONDS_PER_DAY);
    picosecondsEach = TextCursor.PICOSECONDS_PER_SECOND / perSecond;
  }

  public static Ticks of(Binding binding) {
    int precision = precisionOf(binding.resultType());
    for (Type type : binding.argumentTypes()) {
      precision = Math.max(precision, precisionOf(type));
    }
    return withPrecision(precision);
  }

  static Ticks withPrecision(int precision) {
    return new Ticks(PowersOfTen.asLong(precision));
  }

  /** The fractional digits of a second that the type has, if any. */
  public static int precisionOf(Type type) {
    return switch (type) {
      case Type.Time time -> time.precision();
      case Type.Timestamp timestamp -> timestamp.precision();
      case Type.DayInterval interval -> interval.precision();
      case Type.Interval interval -> interval.precision();
      default -> 0;
    };
  }

  /** That of the finest argument, or else the microseconds of Substrait's older types. */
  public static int precisionOfResult(List<Type> arguments) {
    return arguments.stream()
        .filter(type -> type instanceof Type.Scaled && !(type instanceof Type.Decimal))
        .mapToInt(Ticks::precisionOf)
        .max()
        .orElse(MICROSECONDS);
  }

  public long perSecond() {
    return seconds.value();
  }

  public long perDay() {
    return days.value();
  }

  /** A fraction of a second in these ticks, without any finer digits. */
  long ofNanoseconds(long fraction) {
    return perSecond() <= NANOSECONDS_PER_SECOND
        ? fraction * perSecond() / NANOSECONDS_PER_SECOND
        : fraction * (perSecond() / NANOSECONDS_PER_SECOND);
  }

  /** The inverse of {@link #ofNanoseconds}. */
  long toNanoseconds(long fraction) {
    return fraction * picosecondsEach / 1000;
  }

  /** How far a time is past its last whole second. */
  long picoseconds(long ticks) {
    return seconds.floorMod(ticks) * picosecondsEach;
  }

  long second(long ticks) {
    return seconds.floorDiv(ticks);
  }

  int hourOfDay(long ticks) {
    return secondOfDay(ticks) / 3600;
  }

  int minuteOfHour(long ticks) {
    return secondOfDay(ticks) / 60 % 60;
  }

  int secondOfMinute(long ticks) {
    return secondOfDay(ticks) % 60;
  }

  private int secondOfDay(long ticks) {
    return (int) Math.floorMod(second(ticks), SECONDS_PER_DAY);
  }

  /** Moves a timestamp by no more than an offset from UTC. */
  long plusSeconds(long ticks, long offset, Failures failures) {
    return LongRange.ALL.add(ticks, offset * perSecond(), failures);
  }

  long day(long ticks) {
    return days.floorDiv(ticks);
  }

  long timeOfDay(long ticks) {
    return days.floorMod(ticks);
  }

  /** The timestamp, which fails if a long cannot hold it. */
  public long at(long day, long timeOfDay, Failures failures) {
    long midnight = day * perDay();
    long sum = midnight + timeOfDay;
    long high =
        Math.multiplyHigh(day, perDay())
            + (timeOfDay >> 63)
            + Int128.carry(midnight, timeOfDay, sum);
    return high == sum >> 63 ? sum : failures.fail(Failure.OVERFLOW);
  }
}
