package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.TextWriter;
import java.nio.charset.StandardCharsets;
import java.time.DayOfWeek;
import java.time.Month;
import java.util.Locale;

/** The English names of months and days, short and full. */
enum Names {
  SHORT_MONTHS(Month.values(), 3),
  MONTHS(Month.values(), Integer.MAX_VALUE),
  SHORT_DAYS(DayOfWeek.values(), 3),
  DAYS(DayOfWeek.values(), Integer.MAX_VALUE);

  @SuppressWarnings("ImmutableEnumChecker")
  private final byte[][] names;

  Names(Enum<?>[] constants, int longest) {
    names = new byte[constants.length][];
    for (int index = 0; index < names.length; index++) {
      String upper = constants[index].name();
      String rest = upper.substring(1, Math.min(longest, upper.length())).toLowerCase(Locale.ROOT);
      names[index] = (upper.charAt(0) + rest).getBytes(StandardCharsets.UTF_8);
    }
  }

  /** Counts from 0, on January or Monday. */
  void write(long index, TextWriter writer) {
    writer.append(names[(int) index]);
  }

  /** The index of the name that comes next, or -1. */
  int read(Cursor cursor) {
    for (int index = 0; index < names.length; index++) {
      if (cursor.accept(names[index])) {
        return index;
      }
    }
    return -1;
  }
}
