package dev.narrows.cli;

import static java.util.stream.Collectors.joining;

import dev.narrows.executor.function.loop.TextForms;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.FloatingPointVector;
import org.apache.arrow.vector.PeriodDuration;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeMilliVector;
import org.apache.arrow.vector.TimeNanoVector;
import org.apache.arrow.vector.TimeSecVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.complex.MapVector;
import org.apache.arrow.vector.complex.StructVector;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Writes values as text, losing nothing. */
final class ValueText {
  private static final String UUID = "arrow.uuid";

  /** As PostgreSQL writes one: +00, or +05:30. */
  private static final DateTimeFormatter OFFSET =
      new DateTimeFormatterBuilder().appendOffset("+HH:mm:ss", "+00").toFormatter(Locale.ROOT);

  private ValueText() {}

  static @Nullable String of(FieldVector column, int row) {
    if (column.isNull(row)) {
      return null;
    }
    return switch (column) {
      case VarCharVector strings -> new String(strings.get(row), StandardCharsets.UTF_8);
      case BaseIntVector integers -> Long.toString(integers.getValueAsLong(row));
      case DecimalVector decimals -> decimal(decimals, row).toPlainString();
      case DateDayVector dates -> LocalDate.ofEpochDay(dates.get(row)).toString();
      case TimeSecVector times -> time(times.get(row), ChronoUnit.SECONDS);
      case TimeMilliVector times -> time(times.get(row), ChronoUnit.MILLIS);
      case TimeMicroVector times -> time(times.get(row), ChronoUnit.MICROS);
      case TimeNanoVector times -> time(times.get(row), ChronoUnit.NANOS);
      case TimeStampVector timestamps ->
          timestamp(timestamps.get(row), (ArrowType.Timestamp) column.getField().getType());
      case FixedSizeBinaryVector bytes when isUuid(bytes.getField()) ->
          TextForms.format(Type.UUID, new Value.OfBytes(bytes.get(row)));
      case MapVector maps ->
          elements(maps, row)
              .mapToObj(entry -> entry(maps, entry))
              .collect(joining(", ", "{", "}"));
      case ListVector lists ->
          elements(lists, row)
              .mapToObj(element -> member(lists.getDataVector(), element))
              .collect(joining(", ", "[", "]"));
      case StructVector structs ->
          structs.getChildrenFromFields().stream()
              .map(field -> quoted(field.getName()) + ": " + member(field, row))
              .collect(joining(", ", "{", "}"));
      default -> of(column.getObject(row));
    };
  }

  static boolean isNumber(FieldVector column) {
    return column instanceof BaseIntVector
        || column instanceof FloatingPointVector
        || column instanceof DecimalVector;
  }

  static boolean isUuid(Field field) {
    return field.getMetadata().containsValue(UUID);
  }

  /** Most fit a long, which saves Arrow's way through bytes and a {@code BigInteger}. */
  private static BigDecimal decimal(DecimalVector decimals, int row) {
    long place = (long) row * DecimalVector.TYPE_WIDTH;
    long low = decimals.getDataBuffer().getLong(place);
    return decimals.getDataBuffer().getLong(place + Long.BYTES) == low >> 63
        ? BigDecimal.valueOf(low, decimals.getScale())
        : decimals.getObject(row);
  }

  private static String of(Object value) {
    return switch (value) {
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      case PeriodDuration interval -> interval(interval.getPeriod(), interval.getDuration());
      case Duration time ->
          interval(Period.ofDays((int) time.toDays()), time.minusDays(time.toDays()));
      default -> value.toString();
    };
  }

  @SuppressWarnings("JavaPeriodGetDays") // The months are taken too.
  private static String interval(Period period, Duration time) {
    return TextForms.formatInterval(
        new IntervalValue(
            period.toTotalMonths(), period.getDays(), time.toSeconds(), time.toNanosPart()));
  }

  static IntStream elements(ListVector lists, int row) {
    return IntStream.range(lists.getElementStartIndex(row), lists.getElementEndIndex(row));
  }

  private static String entry(MapVector maps, int entry) {
    List<FieldVector> parts = maps.getDataVector().getChildrenFromFields();
    return member(parts.getFirst(), entry) + ": " + member(parts.getLast(), entry);
  }

  /** Inside a nested value strings are quoted, so that none reads as NULL or as punctuation. */
  private static String member(FieldVector column, int row) {
    String text = of(column, row);
    if (text == null) {
      return "NULL";
    }
    return column instanceof VarCharVector ? quoted(text) : text;
  }

  private static String quoted(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static String time(long ticks, ChronoUnit unit) {
    return DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(ticks, unit));
  }

  private static String timestamp(long ticks, ArrowType.Timestamp type) {
    ChronoUnit unit =
        switch (type.getUnit()) {
          case SECOND -> ChronoUnit.SECONDS;
          case MILLISECOND -> ChronoUnit.MILLIS;
          case MICROSECOND -> ChronoUnit.MICROS;
          case NANOSECOND -> ChronoUnit.NANOS;
        };
    ZoneId zone = type.getTimezone() == null ? ZoneOffset.UTC : ZoneId.of(type.getTimezone());
    ZonedDateTime value = Instant.EPOCH.plus(ticks, unit).atZone(zone);
    return value.toLocalDate()
        + " "
        + DateTimeFormatter.ISO_LOCAL_TIME.format(value)
        + (type.getTimezone() == null ? "" : OFFSET.format(value));
  }
}
