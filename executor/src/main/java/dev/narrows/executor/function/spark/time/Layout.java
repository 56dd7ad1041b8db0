package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.function.loop.PowersOfTen;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.time.Calendar;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A common datetime pattern, compiled to work on bytes. It writes the years 1 to 9999, and reads
 * only text that is written just as the pattern says. All else is left to the JDK's formatters.
 */
final class Layout {
  private static final Pattern TOKEN =
      Pattern.compile("([a-zA-Z])\\1*|'([^']+)'(?!')|([^'\\[\\]{}#])");

  private enum Kind {
    YEAR("yyyy"),
    MONTH("MM?"),
    DAY("dd?"),
    HOUR("HH?"),
    MINUTE("mm?"),
    SECOND("ss?"),
    FRACTION("S{1,9}"),
    MONTH_NAME("MMMM?"),
    OFFSET("XXX"),
    LITERAL(""),
    // These are only written.
    YEAR_OF_CENTURY("yy"),
    CLOCK_HOUR("hh?"),
    HALF_DAY("a"),
    DAY_NAME("E{1,4}");

    private final String letters;

    Kind(String letters) {
      this.letters = letters;
    }
  }

  /** For a literal, which is one byte, the width is that byte. */
  private record Item(Kind kind, int width) {
    boolean isNumber() {
      return kind.compareTo(Kind.FRACTION) <= 0;
    }

    /** The legacy formatter takes S for a number of milliseconds, and has other bounds for X. */
    boolean isModern() {
      return kind == Kind.OFFSET || (kind == Kind.FRACTION && width != 3);
    }

    boolean hasVariableWidth() {
      return isNumber() && (width == 1 || kind == Kind.FRACTION);
    }
  }

  private final Item[] items;
  private final boolean isLegacy;
  private final boolean hasOffset;
  private final Cursor cursor = new Cursor();

  private Layout(List<Item> items, boolean isLegacy) {
    this.items = items.toArray(Item[]::new);
    this.isLegacy = isLegacy;
    hasOffset = items.stream().anyMatch(item -> item.kind == Kind.OFFSET);
  }

  static Optional<Layout> forWriting(String pattern, boolean isLegacy) {
    List<Item> items = new ArrayList<>();
    Matcher token = TOKEN.matcher(pattern);
    for (int position = 0; position < pattern.length(); position = token.end()) {
      if (!token.region(position, pattern.length()).lookingAt() || !add(token, items)) {
        return Optional.empty();
      }
    }
    boolean differs = isLegacy && items.stream().anyMatch(Item::isModern);
    return differs ? Optional.empty() : Optional.of(new Layout(items, isLegacy));
  }

  static Optional<Layout> forReading(String pattern, boolean isLegacy) {
    return forWriting(pattern, isLegacy).filter(Layout::isUnambiguous);
  }

  boolean hasOffset() {
    return hasOffset;
  }

  boolean canWrite(WallTime time) {
    return time.year >= 1 && time.year <= 9999 && !(hasOffset && time.offset % 60 != 0);
  }

  void write(WallTime time, TextWriter writer) {
    for (Item item : items) {
      int width = item.width;
      switch (item.kind) {
        case LITERAL -> writer.appendByte(width);
        case YEAR -> Digits.write(time.year, width, writer);
        case YEAR_OF_CENTURY -> Digits.write(time.year % 100, width, writer);
        case MONTH -> Digits.write(time.month, width, writer);
        case DAY -> Digits.write(time.day, width, writer);
        case HOUR -> Digits.write(time.hour, width, writer);
        case CLOCK_HOUR -> Digits.write((time.hour + 11) % 12 + 1, width, writer);
        case MINUTE -> Digits.write(time.minute, width, writer);
        case SECOND -> Digits.write(time.second, width, writer);
        case FRACTION ->
            Digits.write(time.micros * 1000 / PowersOfTen.asLong(9 - width), width, writer);
        case OFFSET -> writeOffset(time.offset, writer);
        case HALF_DAY -> {
          writer.appendByte(time.hour < 12 ? 'A' : 'P');
          writer.appendByte('M');
        }
        case MONTH_NAME -> months(width).write(time.month - 1, writer);
        case DAY_NAME ->
            (width < 4 ? Names.SHORT_DAYS : Names.DAYS)
                .write(Calendar.dayOfWeek(time.days()), writer);
      }
    }
  }

  /** Whether the text is a time that exists, in just this layout. */
  boolean read(Text text, WallTime time) {
    cursor.open(text);
    time.clear();
    for (Item item : items) {
      int width = item.width;
      switch (item.kind) {
        case YEAR -> time.year = number(width);
        case MONTH -> time.month = number(width);
        case DAY -> time.day = number(width);
        case HOUR -> time.hour = number(width);
        case MINUTE -> time.minute = number(width);
        case SECOND -> time.second = number(width);
        case FRACTION -> time.micros = cursor.fraction(isLegacy ? width : 1, width);
        case MONTH_NAME -> time.month = months(width).read(cursor) + 1L;
        case OFFSET -> {
          if (!readOffset(time)) {
            return false;
          }
        }
        default -> {
          if (!cursor.accept(width)) {
            return false;
          }
        }
      }
    }
    return cursor.isAtEnd() && (time.year | time.micros) >= 0 && time.exists();
  }

  private static void writeOffset(long offset, TextWriter writer) {
    if (offset == 0) {
      writer.appendByte('Z');
      return;
    }
    Digits.writePair(offset < 0 ? '-' : '+', Math.abs(offset) / 3600, writer);
    Digits.writePair(':', Math.abs(offset) / 60 % 60, writer);
  }

  private boolean readOffset(WallTime time) {
    if (cursor.accept('Z')) {
      time.offset = 0;
      return true;
    }
    boolean isWest = cursor.accept('-');
    long hours = isWest || cursor.accept('+') ? number(2) : -1;
    long minutes = cursor.accept(':') ? number(2) : -1;
    time.offset = (hours * 3600 + minutes * 60) * (isWest ? -1 : 1);
    return (hours | minutes) >= 0
        && minutes < 60
        && Math.abs(time.offset) <= ZoneOffset.MAX.getTotalSeconds();
  }

  private long number(int width) {
    return cursor.number(width, Math.max(width, 2));
  }

  private static Names months(int width) {
    return width < 4 ? Names.SHORT_MONTHS : Names.MONTHS;
  }

  private static boolean add(Matcher token, List<Item> items) {
    String text = token.group();
    if (token.group(1) == null) {
      for (byte symbol :
          Objects.requireNonNullElse(token.group(2), text).getBytes(StandardCharsets.UTF_8)) {
        items.add(new Item(Kind.LITERAL, symbol));
      }
      return true;
    }
    Optional<Kind> kind =
        Stream.of(Kind.values()).filter(each -> text.matches(each.letters)).findFirst();
    kind.ifPresent(found -> items.add(new Item(found, text.length())));
    return kind.isPresent();
  }

  /** Whether no field comes twice, and none can run into its neighbour. */
  private boolean isUnambiguous() {
    Set<Kind> seen = EnumSet.noneOf(Kind.class);
    for (int index = 0; index < items.length; index++) {
      Item item = items[index];
      boolean isClear =
          item.kind == Kind.LITERAL
              ? item.width < 0
                  || !Character.isLetterOrDigit(item.width)
                  || item.width == 'T'
                  || item.width == 'Z'
              : item.kind.compareTo(Kind.LITERAL) < 0
                  && seen.add(item.kind == Kind.MONTH_NAME ? Kind.MONTH : item.kind)
                  && !(index > 0 && runTogether(items[index - 1], item));
      if (!isClear) {
        return false;
      }
    }
    return true;
  }

  private static boolean runTogether(Item left, Item right) {
    return left.isNumber()
        && right.isNumber()
        && (left.hasVariableWidth() || right.hasVariableWidth());
  }
}
