package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.extensions.text.CalendarNames;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** The English names of months and days, short and full. */
enum Names {
  SHORT_MONTHS(CalendarNames.MONTHS, true),
  MONTHS(CalendarNames.MONTHS, false),
  SHORT_DAYS(CalendarNames.WEEKDAYS, true),
  DAYS(CalendarNames.WEEKDAYS, false);

  @SuppressWarnings("ImmutableEnumChecker")
  private final byte[][] names;

  Names(List<String> full, boolean isShort) {
    names =
        full.stream()
            .map(name -> (isShort ? name.substring(0, 3) : name).getBytes(StandardCharsets.UTF_8))
            .toArray(byte[][]::new);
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
