package dev.narrows.executor.format.text;

import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import java.util.EnumSet;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a column's values say of it, if they are taken as dates, times or timestamps. */
public final class TimeEvidence {
  private static final long MICROSECONDS_PER_DAY = TimeUnit.DAYS.toMicros(1);

  /** Nanoseconds since 1970 fit a long for 292 years. */
  private static final long MOST_NANOSECOND_DAYS = Long.MAX_VALUE / TimeUnit.DAYS.toNanos(1) - 2;

  /** What some value was seen to have. */
  private enum Sign {
    NO_DATE,
    DATE,
    TIME,
    ZONE,
    NO_ZONE,
    NANOSECONDS,
    FAR_DATE,
    NOT_ISO,
    SHORT_YEAR,
    SLASHED,
    DOTTED,
    NOT_DMY,
    NOT_MDY
  }

  private final TimeCell cell = new TimeCell();
  private final EnumSet<Sign> signs = EnumSet.noneOf(Sign.class);
  private boolean isPossible = true;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  public void add(char[] text, int from, int to) {
    isPossible = isPossible && cell.parse(text, from, to);
    if (!isPossible) {
      return;
    }
    if (cell.hasTime) {
      signs.add(Sign.TIME);
      note(Sign.NANOSECONDS, cell.nanoseconds % 1000 != 0);
    }
    signs.add(cell.hasZone ? Sign.ZONE : Sign.NO_ZONE);
    if (cell.layout == TimeCell.Layout.NONE) {
      signs.add(Sign.NO_DATE);
    } else {
      addDate();
    }
  }

  public void merge(TimeEvidence other) {
    isPossible &= other.isPossible;
    signs.addAll(other.signs);
    least = Math.min(least, other.least);
    greatest = Math.max(greatest, other.greatest);
  }

  public boolean isPossible() {
    return isPossible;
  }

  /** Whether all are dates or timestamps as programs write them. */
  public boolean isIso() {
    return isPossible && !signs.contains(Sign.NOT_ISO) && !signs.contains(Sign.NO_DATE);
  }

  /** The one order in which all the dates exist. Dots stand only between a day and then a month. */
  public Spelling.@Nullable DateOrder provenOrder() {
    if (!isPossible || !isOrderOpen() || signs.contains(Sign.SHORT_YEAR)) {
      return null;
    }
    if (signs.contains(Sign.NOT_DMY)) {
      return Spelling.DateOrder.MDY;
    }
    return signs.contains(Sign.NOT_MDY) || !signs.contains(Sign.SLASHED)
        ? Spelling.DateOrder.DMY
        : null;
  }

  /** In microseconds. Null unless the dates can be read in just one way. */
  public @Nullable Bounds bounds() {
    return isPossible
            && signs.contains(Sign.DATE)
            && !signs.contains(Sign.NO_DATE)
            && !isOrderOpen()
        ? new Bounds(least, greatest)
        : null;
  }

  /**
   * The type that holds every value, which may be only a string.
   *
   * @param isGiven whether the user has given the order, as a year of two digits needs
   */
  public Type type(Spelling.@Nullable DateOrder order, boolean isGiven) {
    boolean isMixed =
        has(Sign.DATE, Sign.NO_DATE)
            || has(Sign.ZONE, Sign.NO_ZONE)
            || has(Sign.NANOSECONDS, Sign.FAR_DATE);
    boolean isUnsettled =
        (signs.contains(Sign.SHORT_YEAR) && !isGiven)
            || (isOrderOpen() && order == null)
            || signs.contains(order == Spelling.DateOrder.MDY ? Sign.NOT_MDY : Sign.NOT_DMY);
    if (!isPossible || signs.isEmpty() || isMixed || isUnsettled) {
      return Type.STRING;
    }
    if (!signs.contains(Sign.TIME)) {
      return Type.DATE;
    }
    int precision = signs.contains(Sign.NANOSECONDS) ? 9 : 6;
    return signs.contains(Sign.DATE)
        ? new Type.Timestamp(precision, signs.contains(Sign.ZONE))
        : new Type.Time(precision);
  }

  private void addDate() {
    signs.add(Sign.DATE);
    long day = cell.epochDay(Spelling.DateOrder.DMY);
    if (cell.layout != TimeCell.Layout.ISO) {
      signs.add(Sign.NOT_ISO);
      note(Sign.SHORT_YEAR, cell.hasShortYear);
    }
    if (cell.isOrderOpen()) {
      signs.add(cell.layout == TimeCell.Layout.DOTTED ? Sign.DOTTED : Sign.SLASHED);
      long otherDay = cell.epochDay(Spelling.DateOrder.MDY);
      note(Sign.NOT_DMY, day == TimeCell.NO_DAY);
      note(Sign.NOT_MDY, otherDay == TimeCell.NO_DAY);
      day = Math.max(day, otherDay);
    }
    isPossible = day != TimeCell.NO_DAY && !has(Sign.NOT_DMY, Sign.NOT_MDY);
    note(Sign.FAR_DATE, Math.abs(day) > MOST_NANOSECOND_DAYS);
    long moment = day * MICROSECONDS_PER_DAY + Math.floorDiv(cell.nanoseconds, 1000);
    least = Math.min(least, moment);
    greatest = Math.max(greatest, moment);
  }

  private boolean isOrderOpen() {
    return signs.contains(Sign.SLASHED) || signs.contains(Sign.DOTTED);
  }

  private void note(Sign sign, boolean isSeen) {
    if (isSeen) {
      signs.add(sign);
    }
  }

  private boolean has(Sign one, Sign other) {
    return signs.contains(one) && signs.contains(other);
  }
}
