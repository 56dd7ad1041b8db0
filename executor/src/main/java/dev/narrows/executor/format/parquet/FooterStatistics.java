package dev.narrows.executor.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.ValueBounds;
import dev.narrows.executor.format.parquet.ParquetColumn.Reading;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.ValueOrder;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * Takes from one column's statistics what is safe to skip rows by.
 *
 * @param ordered whether its current kind of bounds is known to follow the order of its type
 * @param signed whether it is of a type that every writer has ordered rightly, in either kind
 * @param calendar the one from which its values are rebased
 */
record FooterStatistics(
    ParquetColumn column, boolean ordered, boolean signed, @Nullable StoredCalendar calendar) {
  private static final long UNCOUNTED = -1;

  static FooterStatistics of(
      ParquetColumn column, Writer writer, @Nullable StoredCalendar calendar) {
    if (!writer.hasKnownOrder(column)) {
      return new FooterStatistics(column, false, false, calendar);
    }
    boolean signed = column.reading() == Reading.SIGNED || column.reading() == Reading.BOOLEAN;
    return new FooterStatistics(column, signed || writer.ordersRightly(column), signed, calendar);
  }

  ColumnSummary ofChunk(@Nullable Statistics statistics, int rows) {
    if (statistics == null) {
      return summary(null, UNCOUNTED, rows);
    }
    long nans = statistics.isSetNan_count() ? statistics.getNan_count() : UNCOUNTED;
    ValueBounds bounds = null;
    if (statistics.isSetMin_value() && statistics.isSetMax_value()) {
      bounds = ordered ? bounds(statistics.getMin_value(), statistics.getMax_value(), nans) : null;
    } else if (signed) {
      // These deprecated fields compare everything as signed numbers or signed bytes.
      bounds = bounds(statistics.getMin(), statistics.getMax(), nans);
    }
    return summary(
        bounds, statistics.isSetNull_count() ? statistics.getNull_count() : UNCOUNTED, rows);
  }

  ColumnSummary ofPage(ColumnIndex index, int page, int rows) {
    long nulls = count(index.getNull_counts(), page);
    // Some writers call a page that they kept no statistics for a page of NULLs, so the count
    // decides.
    if (!ordered || requireNonNull(index.getNull_pages()).get(page)) {
      return summary(null, nulls, rows);
    }
    byte[] least = bytes(requireNonNull(index.getMin_values()).get(page));
    byte[] greatest = bytes(requireNonNull(index.getMax_values()).get(page));
    return summary(bounds(least, greatest, count(index.getNan_counts(), page)), nulls, rows);
  }

  private ColumnSummary summary(@Nullable ValueBounds bounds, long nulls, int rows) {
    boolean optional = column.optional();
    return new ColumnSummary(bounds, optional && nulls != 0, !optional || nulls != rows, null);
  }

  private @Nullable ValueBounds bounds(
      byte @Nullable [] leastBytes, byte @Nullable [] greatestBytes, long nans) {
    Value least = PlainValues.decode(column, leastBytes);
    Value greatest = PlainValues.decode(column, greatestBytes);
    if (least == null
        || greatest == null
        || isNaN(least)
        || isNaN(greatest)
        || isAncient(least)
        || ValueOrder.compare(least, greatest) > 0) {
      return null;
    }
    return new ValueBounds(least, greatest, column.reading() == Reading.FLOATING && nans != 0);
  }

  /** Rebasing moves such values, and does not quite keep their order. */
  private boolean isAncient(Value value) {
    return calendar != null && ((Value.OfLong) value).value() < calendar.firstModernValue();
  }

  private static boolean isNaN(Value value) {
    return value instanceof Value.OfDouble(double number) && Double.isNaN(number);
  }

  private static long count(@Nullable List<Long> counts, int page) {
    return counts != null && page < counts.size() ? counts.get(page) : UNCOUNTED;
  }

  private static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.get(buffer.position(), bytes);
    return bytes;
  }
}
