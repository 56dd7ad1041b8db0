package dev.narrows.executor.scan;

import com.google.common.collect.Range;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.ConstantColumn;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.NullColumn;
import dev.narrows.executor.format.Presence;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;

/**
 * A slice of one of a table's files. The paths of requests to it start at fields of the table.
 *
 * @param index the slice's place in its file
 */
record TableSlice(DataFile file, int index, FileLayout layout, int partition) {
  private static final ColumnSummary ONLY_NULLS = ColumnSummary.unbounded(true, false);

  int rowCount() {
    return file.contents().slices().get(index).rowCount();
  }

  /** Whether the column comes from the file. If not, it is the same in all rows. */
  boolean stores(ColumnRequest request) {
    return layout.stores(request);
  }

  /** Any of the columns may be evicted at any time. */
  boolean isCached(List<ColumnRequest> requests, ColumnCache cache) {
    return !cache.isOff()
        && requests.stream()
            .filter(this::stores)
            .allMatch(request -> cache.holds(file, index, inFile(request)));
  }

  int firstRow() {
    return file.contents().slices().get(index).firstRow();
  }

  ColumnSummary summary(ColumnRequest request) {
    if (stores(request)) {
      return file.contents().summary(index, inFile(request));
    }
    Vector values = layout.partitionColumn(request);
    if (values == null || values.isNull(partition)) {
      return ONLY_NULLS;
    }
    return values.get(partition) instanceof Value.OfLong(long value)
        ? new ColumnSummary(true, value, value, false, true)
        : ColumnSummary.unbounded(false, true);
  }

  Footprint footprint(ColumnRequest request) {
    try {
      return stores(request) ? file.contents().footprint(index, inFile(request)) : Footprint.NONE;
    } catch (QueryException _) {
      // A path that the file cannot follow is for the read to report.
      return Footprint.NONE;
    }
  }

  List<Range<Long>> extents(ColumnRequest request) {
    try {
      return stores(request) ? file.contents().extents(index, inFile(request)) : List.of();
    } catch (QueryException _) {
      // As with the footprint, that is for the read to report.
      return List.of();
    }
  }

  /** The same request for a stored column, with the file's field for the table's. */
  ColumnRequest inFile(ColumnRequest request) {
    return layout.inFile(request);
  }

  /** A column that is not stored: the partition's value, or else NULL. */
  DecodedColumn constant(ColumnRequest request, int rows, VectorBuffer buffer) {
    Vector values = layout.partitionColumn(request);
    return values == null || values.isNull(partition)
        ? NullColumn.of(request.type(), rows, buffer)
        : new ConstantColumn(values, partition, new Presence(rows, null));
  }
}
