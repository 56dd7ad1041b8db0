package dev.narrows.executor.format.parquet;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.vector.VectorBuffer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** A way of counting dates or times that is not ours, or may not be. */
sealed interface StoredCalendar
    permits HybridCalendar, StoredCalendar.Doubtful, StoredCalendar.LocalClock {
  /** From this value on, values are as we count them. */
  long firstModernValue();

  /** The column itself if all its values are modern, and otherwise a copy in the buffer. */
  IntegerColumn rebase(IntegerColumn column, VectorBuffer buffer);

  /** Either of Spark's two calendars, so only the values on which they agree can be read. */
  record Doubtful(long firstModernValue) implements StoredCalendar {
    @Override
    public IntegerColumn rebase(IntegerColumn column, VectorBuffer buffer) {
      if (column.minimum() < firstModernValue) {
        throw new QueryException(
            ErrorCode.UNREADABLE_FILE,
            "it has a date before 1582 or a timestamp before 1900, and the rebase mode is"
                + " EXCEPTION");
      }
      return column;
    }
  }

  /**
   * Microseconds as the clocks of a zone show them, which is how Impala writes INT96.
   *
   * @param days the calendar to rebase from first
   */
  record LocalClock(ZoneId zone, @Nullable StoredCalendar days) implements StoredCalendar {
    private static final long MICROSECONDS_PER_SECOND = 1_000_000;

    @Override
    public long firstModernValue() {
      return Long.MAX_VALUE;
    }

    @Override
    public IntegerColumn rebase(IntegerColumn stored, VectorBuffer buffer) {
      IntegerColumn column = days == null ? stored : days.rebase(stored, buffer);
      int rows = column.presence().rowCount();
      // Each value is read before its place is written, so the two may share their bytes.
      PackedIntegers instants = PackedBuilder.allocate(buffer, rows, Long.BYTES, 0);
      for (int row = 0; row < rows; row++) {
        instants.set(row, toInstant(column.values().get(row)));
      }
      return IntegerColumn.of(instants, column.presence(), buffer);
    }

    private long toInstant(long clock) {
      long seconds = Math.floorDiv(clock, MICROSECONDS_PER_SECOND);
      LocalDateTime shown = LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC);
      long shift = shown.atZone(zone).toEpochSecond() - seconds;
      try {
        return Math.addExact(clock, shift * MICROSECONDS_PER_SECOND);
      } catch (ArithmeticException e) {
        throw new QueryException(ErrorCode.OUT_OF_RANGE, "it has a timestamp out of range", e);
      }
    }
  }
}
