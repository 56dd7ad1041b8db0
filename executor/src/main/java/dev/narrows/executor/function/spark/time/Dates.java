package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.TextCache;
import dev.narrows.generator.ScalarFunction;
import java.time.DayOfWeek;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Arithmetic on dates. Where Spark counts days in an int without a check, they wrap here too. */
final class Dates {
  /** Days since 1970 count from a Thursday. */
  private static final int THURSDAY = 3;

  private Dates() {}

  /** Finds a day of the week by its name, or the first two or three letters. Monday is 0. */
  record Weekdays(TextCache<OptionalInt> named) {
    static Weekdays of(KernelContext context) {
      return new Weekdays(new TextCache<>(TextCache.hasConstantFormat(context), Weekdays::find));
    }

    private static OptionalInt find(String written) {
      String name = written.toUpperCase(Locale.ROOT);
      boolean isShort = name.length() == 2 || name.length() == 3;
      return Stream.of(DayOfWeek.values())
          .filter(day -> isShort ? day.name().startsWith(name) : day.name().equals(name))
          .mapToInt(day -> day.getValue() - 1)
          .findFirst();
    }
  }

  @ScalarFunction("spark_date_add(date, i32) -> date")
  static long add(long date, long days) {
    return wrap(date + days);
  }

  @ScalarFunction({"spark_date_sub(date, i32) -> date", "spark_date_diff(date, date) -> i32"})
  static long subtract(long date, long days) {
    return wrap(date - days);
  }

  @ScalarFunction(value = "spark_add_months(date, i32) -> date", options = Failures.ON_ERROR)
  static long addMonths(long date, long months, LongRange range, Failures failures) {
    return range.fit(Calendar.plusMonths(date, months), failures);
  }

  @ScalarFunction("spark_last_day(date) -> date")
  static long lastDay(long date) {
    return wrap(Calendar.inMonth(Calendar.monthNumber(date), 31));
  }

  @ScalarFunction(value = "spark_next_day(date, string) -> date", options = Constructors.ON_INVALID)
  static long nextDay(long date, Text name, Weekdays weekdays, Failures failures) {
    OptionalInt weekday = weekdays.named().get(name);
    if (weekday.isEmpty()) {
      return failures.fail(Failure.NO_SUCH_TIME);
    }
    long firstSuchDay = Math.floorMod(weekday.getAsInt() - THURSDAY, 7);
    return wrap(date + 1 + Math.floorMod(wrap(firstSuchDay - 1 - date), 7));
  }

  @ScalarFunction("spark_day_name(date) -> string")
  static void dayName(long date, TextWriter writer) {
    Names.SHORT_DAYS.write(Calendar.dayOfWeek(date), writer);
  }

  @ScalarFunction("spark_month_name(date) -> string")
  static void monthName(long date, TextWriter writer) {
    Names.SHORT_MONTHS.write(Calendar.month(date) - 1L, writer);
  }

  /** Shifts, unlike a cast to int and back, keep a vectorized loop in lanes of one width. */
  private static long wrap(long days) {
    return days << Integer.SIZE >> Integer.SIZE;
  }
}
