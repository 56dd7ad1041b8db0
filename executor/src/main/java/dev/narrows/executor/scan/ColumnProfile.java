package dev.narrows.executor.scan;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.type.Int128;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.ValueSizes;
import dev.narrows.executor.vector.WideVector;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Puts a column's statistics together from footers and the table's sample. */
public final class ColumnProfile {
  /** An estimate this close to its ceiling is more likely the ceiling itself, as for a key. */
  private static final double NEAR_CEILING = 0.93;

  private static final int ASCENTS_PER_DESCENT = 10;

  private ColumnProfile() {}

  static ColumnStatistics estimate(
      List<TableSlice> slices, TableSample sample, ColumnRequest request) {
    TableSample.Sampled sampled = sample.column(request);
    long rows = slices.stream().mapToLong(TableSlice::rowCount).sum();
    Narrowing.Bounds bounds = bounds(slices, request);
    double range = (double) bounds.maximum() - (double) bounds.minimum() + 1;
    double ceiling = Math.min(rows * (1 - sampled.nullFraction()), range);
    double distinct =
        request.type() instanceof Type.Nested
            ? distinctFromSample(sampled.values(), sampled.size(), rows)
            : sampled.distinctCount();
    // A sample of all of a small table's rows has counted exactly.
    if (distinct > ceiling || (rows > sampled.size() && distinct > NEAR_CEILING * ceiling)) {
      distinct = ceiling;
    }
    return new ColumnStatistics(
        Math.max(1, distinct),
        sampled.nullFraction(),
        bounds.minimum(),
        bounds.maximum(),
        averageBytes(sampled.values(), sampled.size()),
        isClustered(sampled.values(), sampled.size()));
  }

  /** For a table of which only a sample and the bounds are known. */
  public static ColumnStatistics ofSample(FlatVector values, int size, long rows, Bounds bounds) {
    double distinct = Math.min(distinctFromSample(values, size, rows), (double) bounds.width());
    return new ColumnStatistics(
        Math.max(1, distinct),
        (double) IntStream.range(0, size).filter(values::isNull).count() / Math.max(1, size),
        bounds.minimum(),
        bounds.maximum(),
        averageBytes(values, size),
        isClustered(values, size));
  }

  /** For where hashing all values costs too much, as for nested ones. */
  private static double distinctFromSample(FlatVector values, int size, long rows) {
    Map<Integer, Long> counts =
        IntStream.range(0, size)
            .filter(row -> !values.isNull(row))
            .boxed()
            .collect(
                Collectors.groupingBy(row -> values.get(row).hashCode(), Collectors.counting()));
    double present = counts.values().stream().mapToLong(Long::longValue).sum();
    double once = counts.values().stream().filter(count -> count == 1).count();
    // The estimator Duj1 of Haas and Stokes (1998).
    return present == 0 ? 0 : counts.size() / (1 - (1 - (double) size / rows) * once / present);
  }

  private static Narrowing.Bounds bounds(List<TableSlice> slices, ColumnRequest request) {
    List<ColumnSummary> summaries =
        slices.stream()
            .map(slice -> summary(slice, request))
            .filter(ColumnSummary::mayHaveValues)
            .toList();
    return new Narrowing.Bounds(
        summaries.stream().mapToLong(ColumnSummary::minimum).min().orElse(Long.MIN_VALUE),
        summaries.stream().mapToLong(ColumnSummary::maximum).max().orElse(Long.MAX_VALUE));
  }

  /** A conflict of types is for the scan to report, which names both files. */
  private static ColumnSummary summary(TableSlice slice, ColumnRequest request) {
    try {
      return slice.summary(request);
    } catch (QueryException _) {
      return ColumnSummary.unbounded(true, true);
    }
  }

  private static double averageBytes(FlatVector values, int size) {
    return switch (values) {
      case BytesVector strings ->
          2 * Integer.BYTES + Arrays.stream(strings.lengths(), 0, size).average().orElse(0);
      case WideVector _ -> 2 * Long.BYTES;
      case LongVector _, DoubleVector _ -> Long.BYTES;
      case ListVector _, StructVector _ ->
          (double) ValueSizes.of(values, 0, size) / Math.max(1, size);
    };
  }

  private static boolean isClustered(FlatVector values, int size) {
    int ascents = 0;
    int descents = 0;
    int previous = -1;
    for (int row = 0; row < size; row++) {
      if (!values.isNull(row)) {
        int order = previous < 0 ? 0 : compare(values, row, previous);
        ascents += order > 0 ? 1 : 0;
        descents += order < 0 ? 1 : 0;
        previous = row;
      }
    }
    return ascents > ASCENTS_PER_DESCENT * descents;
  }

  private static int compare(FlatVector vector, int left, int right) {
    return switch (vector) {
      case LongVector longs -> Long.compare(longs.values()[left], longs.values()[right]);
      case WideVector(long[] highs, long[] lows, _) ->
          Int128.compare(highs[left], lows[left], highs[right], lows[right]);
      case DoubleVector doubles -> Double.compare(doubles.values()[left], doubles.values()[right]);
      case BytesVector strings -> Bytes.compare(strings, left, strings, right);
      case ListVector _, StructVector _ -> 0;
    };
  }
}
