package dev.narrows.executor.function.spark.time;

import static dev.narrows.executor.function.time.Ticks.SECONDS_PER_DAY;
import static java.util.Calendar.DAY_OF_MONTH;
import static java.util.Calendar.ERA;
import static java.util.Calendar.MONTH;
import static java.util.Calendar.YEAR;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.time.Calendar;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.extensions.SparkPatterns;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TimeZone;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A datetime pattern as Spark 2 understood it, which is by SimpleDateFormat in one zone. That has
 * the Julian calendar before 1582, and no local mean time. Spark makes up for both with tables of
 * its own, so old times are left to it unless the zone has only one offset.
 */
@SuppressWarnings("JavaUtilDate")
final class LegacyFormat {
  private static final long GREGORIAN = startOf(1583);
  private static final long STANDARD_TIME = startOf(1900);

  /** Older versions of Java forget the changes of offset that are listed for later years. */
  private static final long LAST_LISTED = startOf(2037);

  /** Versions of Java differ on whether this is one number. */
  private static final Pattern EXPONENT = Pattern.compile("\\p{Nd}\\.?E[+-]?\\p{Nd}");

  private final String pattern;
  private final SimpleDateFormat format;
  private final Zone zone;
  private final boolean hasOneOffset;
  private final boolean readsZoneNames;
  private final long end;

  private LegacyFormat(String pattern, Zone zone) {
    this.pattern = pattern;
    this.zone = zone;
    format = new SimpleDateFormat(pattern, Locale.US);
    format.setTimeZone(TimeZone.getTimeZone(Zones.idOf(zone)));
    format.setLenient(false);
    if (SparkPatterns.unportableLetter(pattern, true, false).isPresent()) {
      throw ModernFormat.refusal(pattern);
    }
    readsZoneNames = SparkPatterns.unportableLetter(pattern, true, true).isPresent();
    List<ZoneOffsetTransition> listed = Zones.idOf(zone).getRules().getTransitions();
    hasOneOffset = listed.isEmpty();
    end =
        hasOneOffset || listed.getLast().toEpochSecond() < LAST_LISTED
            ? Long.MAX_VALUE
            : LAST_LISTED;
  }

  /** Empty if the text is no pattern. */
  static Optional<LegacyFormat> of(String pattern, Zone zone) {
    try {
      return Optional.of(new LegacyFormat(pattern, zone));
    } catch (IllegalArgumentException _) {
      return Optional.empty();
    }
  }

  /** Whether the old calendar and zones show this second as java.time does. */
  boolean agreesAt(long instant) {
    return instant >= (hasOneOffset ? GREGORIAN : STANDARD_TIME) && instant < end;
  }

  /** Whether they also read it so: they take a time near a change of offset in their own way. */
  boolean agreesOnLocal(long local) {
    long before = local - SECONDS_PER_DAY;
    long after = local + SECONDS_PER_DAY;
    return agreesAt(before) && agreesAt(after) && zone.offsetAt(before) == zone.offsetAt(after);
  }

  String write(long value, WallTime time) {
    long millis = Math.floorDiv(value, Micros.PER_MILLISECOND);
    if (agreesAt(Micros.second(value))) {
      return format.format(new Date(millis));
    }
    time.set(value, zone);
    GregorianCalendar julian = julianAt(millis);
    julian.set((int) time.year, (int) time.month - 1, (int) time.day);
    julian.set(ERA, GregorianCalendar.AD);
    if (time.year < 1 || julian.get(DAY_OF_MONTH) != time.day) {
      throw tooFarOff();
    }
    return format.format(julian.getTime());
  }

  boolean accepts(String text) {
    return parse(text) != null;
  }

  /** Whatever follows the last field is ignored. */
  Optional<Instant> read(String text, WallTime time) {
    Date date = parse(text);
    if (date == null || agreesAt(Math.floorDiv(date.getTime(), 1000))) {
      return Optional.ofNullable(date).map(Date::toInstant);
    }
    GregorianCalendar julian = julianAt(date.getTime());
    time.clear();
    time.year = julian.get(YEAR);
    time.month = julian.get(MONTH) + 1L;
    time.day = julian.get(DAY_OF_MONTH);
    if (julian.get(ERA) != GregorianCalendar.AD || !time.exists()) {
      throw tooFarOff();
    }
    long days = time.days() - WallClock.day(date.toInstant().getEpochSecond() + zone.offsetAt(0));
    return Optional.of(date.toInstant().plusSeconds(days * SECONDS_PER_DAY));
  }

  private @Nullable Date parse(String text) {
    if (readsZoneNames || EXPONENT.matcher(text).find()) {
      throw ModernFormat.refusal(pattern);
    }
    return format.parse(text, new ParsePosition(0));
  }

  private GregorianCalendar julianAt(long millis) {
    if (!hasOneOffset) {
      throw tooFarOff();
    }
    GregorianCalendar julian = new GregorianCalendar(format.getTimeZone(), Locale.US);
    julian.setTimeInMillis(millis);
    return julian;
  }

  private static QueryException tooFarOff() {
    return QueryException.unsupported("A time this far off, with Spark's legacy formatter,");
  }

  private static long startOf(int year) {
    return Calendar.days(year, 1, 1) * SECONDS_PER_DAY;
  }
}
