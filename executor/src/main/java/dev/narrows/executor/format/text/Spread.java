package dev.narrows.executor.format.text;

import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What one piece holds in one column.
 *
 * @param integers the bounds of its values, if all are plain integers
 * @param moments those in microseconds, if all are dates or timestamps that can be read in one way
 */
public record Spread(boolean hasValues, @Nullable Bounds integers, @Nullable Bounds moments) {
  public static final Spread NO_VALUES = new Spread(false, null, null);

  ColumnSummary summary(Type type) {
    if (type.equals(Type.BIGINT) && integers != null) {
      return new ColumnSummary(true, integers.minimum(), integers.maximum(), true, true);
    }
    boolean isMicroseconds = type instanceof Type.Timestamp(int precision, _) && precision == 6;
    if (moments != null && (isMicroseconds || type.equals(Type.DATE))) {
      long unit = isMicroseconds ? 1 : TimeUnit.DAYS.toMicros(1);
      return new ColumnSummary(
          true,
          Math.floorDiv(moments.minimum(), unit),
          Math.floorDiv(moments.maximum(), unit),
          true,
          true);
    }
    return ColumnSummary.unbounded(true, hasValues);
  }
}
