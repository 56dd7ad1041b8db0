package dev.narrows.executor.function.spark.time;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.time.Zone;
import dev.narrows.extensions.SparkPatterns;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A datetime pattern as Spark has understood it since version 3, which is by java.time. */
final class ModernFormat {
  /** What Spark refuses. */
  private static final Pattern REFUSED = Pattern.compile("[YWwuecABnNp]|([GMLEQq])\\1{4}|y{7}");

  private static final Pattern REFUSED_IN_READING = Pattern.compile("[EQq]|\\R");
  private static final Pattern FRACTION_OR_OTHER = Pattern.compile("(S+)|[^S]+");

  private final DateTimeFormatter formatter;
  private final Format parser;
  private boolean writesZoneId;

  /** Throws if the pattern is refused. */
  ModernFormat(String pattern, boolean isForReading) {
    if (SparkPatterns.unportableLetter(pattern, false, isForReading).isPresent()) {
      throw refusal(pattern);
    }
    // The parts at even places are outside quotes.
    String[] parts = pattern.split("'", -1);
    boolean hasEra = false;
    for (int index = 0; index < parts.length; index += 2) {
      if (REFUSED.matcher(parts[index]).find()
          || (isForReading && REFUSED_IN_READING.matcher(parts[index]).find())) {
        throw refusal(pattern);
      }
      hasEra |= parts[index].contains("G");
      writesZoneId |= parts[index].contains("V");
    }
    for (int index = 0; index < parts.length && !hasEra; index += 2) {
      parts[index] = parts[index].replace('y', 'u');
    }
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    try {
      if (isForReading && pattern.contains("S")) {
        appendWithShortFractions(parts, builder);
      } else {
        builder.appendPattern(String.join("'", parts));
      }
    } catch (IllegalArgumentException _) {
      throw refusal(pattern);
    }
    formatter =
        builder
            .toFormatter(Locale.US)
            .withChronology(IsoChronology.INSTANCE)
            .withResolverStyle(ResolverStyle.STRICT);
    parser = formatter.toFormat();
  }

  static QueryException refusal(String pattern) {
    return QueryException.unsupported("The datetime pattern '" + pattern + "'");
  }

  String write(long value, Zone zone) {
    Instant instant = Instant.ofEpochSecond(Micros.second(value), Micros.fraction(value) * 1000);
    ZoneId place =
        writesZoneId
            ? Zones.idOf(zone)
            : ZoneOffset.ofTotalSeconds(zone.offsetAt(Micros.second(value)));
    try {
      return formatter.format(instant.atZone(place));
    } catch (DateTimeException failure) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "The time does not fit its pattern: " + failure.getMessage());
    }
  }

  /** The offset in the text, if any, is applied only if the result is an instant. */
  Optional<Instant> read(String text, Zone zone, boolean isInstant) {
    ParsePosition position = new ParsePosition(0);
    try {
      // Unlike the formatter's own method, this tells most malformed text without an exception.
      if (parser.parseObject(text, position) instanceof TemporalAccessor fields
          && position.getIndex() == text.length()) {
        LocalDateTime local = date(fields).atTime(time(fields));
        ZoneOffset written = isInstant ? fields.query(TemporalQueries.offset()) : null;
        int usual = zone.earlierOffsetOfLocal(local.toEpochSecond(ZoneOffset.UTC));
        return Optional.of(
            local.toInstant(written == null ? ZoneOffset.ofTotalSeconds(usual) : written));
      }
      return Optional.empty();
    } catch (DateTimeException _) {
      return Optional.empty();
    }
  }

  private static LocalDate date(TemporalAccessor fields) {
    LocalDate whole = fields.query(TemporalQueries.localDate());
    if (whole != null) {
      return whole;
    }
    int year = get(fields, ChronoField.YEAR, 1970);
    LocalDate base = LocalDate.ofYearDay(year, get(fields, ChronoField.DAY_OF_YEAR, 1));
    LocalDate date =
        LocalDate.of(
            year,
            get(fields, ChronoField.MONTH_OF_YEAR, base.getMonthValue()),
            get(fields, ChronoField.DAY_OF_MONTH, base.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(base)) {
      throw new DateTimeException("The day of the year is in another month, or another day of it");
    }
    return date;
  }

  private static LocalTime time(TemporalAccessor fields) {
    LocalTime whole = fields.query(TemporalQueries.localTime());
    if (whole != null) {
      return whole;
    }
    int startOfHalf = 12 * get(fields, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        get(fields, ChronoField.HOUR_OF_DAY, get(fields, ChronoField.HOUR_OF_AMPM, startOfHalf)),
        get(fields, ChronoField.MINUTE_OF_HOUR, 0),
        get(fields, ChronoField.SECOND_OF_MINUTE, 0),
        get(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int get(TemporalAccessor fields, ChronoField field, int otherwise) {
    return fields.isSupported(field) ? fields.get(field) : otherwise;
  }

  /** A fraction may have fewer digits than its pattern has letters. */
  private static void appendWithShortFractions(String[] parts, DateTimeFormatterBuilder builder) {
    int count = parts.length;
    while (parts[count - 1].isEmpty()) {
      count--;
    }
    for (int index = 0; index < count; index++) {
      if (index % 2 == 1 || (index > 0 && parts[index].isEmpty())) {
        builder.appendLiteral(parts[index].isEmpty() ? "'" : parts[index]);
        continue;
      }
      Matcher piece = FRACTION_OR_OTHER.matcher(parts[index]);
      while (piece.find()) {
        if (piece.group(1) == null) {
          builder.appendPattern(piece.group());
        } else {
          builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, piece.group().length(), false);
        }
      }
    }
  }
}
