package dev.narrows.executor.format.arrow;

import com.google.common.collect.Range;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.format.Slice;
import dev.narrows.executor.format.VectorContents;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.ArrowType;

/** An Arrow file's batches, cut and joined into slices of a good size. */
final class ArrowContents extends VectorContents {
  private static final int SLICE_ROWS = 65_536;
  private static final long SLICE_BYTES = 32 << 20;

  /** Some rows of one batch. */
  record Stretch(StoredBatch batch, int from, int count) {}

  private final List<org.apache.arrow.vector.types.pojo.Field> columns;
  private final List<Field> fields;
  private final List<List<Stretch>> stretches = new ArrayList<>();
  private final List<Slice> slices;

  ArrowContents(List<org.apache.arrow.vector.types.pojo.Field> columns, List<StoredBatch> batches) {
    this.columns = columns;
    fields = columns.stream().map(column -> new Field(column.getName(), typeOf(column))).toList();
    // The share of a slice that is still free, by its rows and by its bytes.
    double room = 0;
    for (StoredBatch batch : batches) {
      long byBytes = SLICE_BYTES * batch.rows() / Math.max(1, batch.bodyBytes());
      int most = Math.clamp(byBytes, 1, SLICE_ROWS);
      for (long from = 0; from < batch.rows(); from += most) {
        int count = (int) Math.min(most, batch.rows() - from);
        double share = Math.max((double) count / SLICE_ROWS, (double) count / Math.max(1, byBytes));
        if (share > room) {
          stretches.add(new ArrayList<>());
          room = 1;
        }
        stretches.getLast().add(new Stretch(batch, (int) from, count));
        room -= share;
      }
    }
    slices =
        stretches.stream()
            .map(parts -> new Slice(0, parts.stream().mapToInt(Stretch::count).sum()))
            .toList();
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<Slice> slices() {
    return slices;
  }

  @Override
  public long position(int slice) {
    return stretches.get(slice).getFirst().batch().body();
  }

  @Override
  public ColumnSummary summary(int slice, ColumnRequest request) {
    boolean isNull = columns.get(request.path().field()).getType() instanceof ArrowType.Null;
    return ColumnSummary.unbounded(true, !isNull);
  }

  @Override
  public Footprint footprint(int slice, ColumnRequest request) {
    StoredBatch batch = stretches.get(slice).getFirst().batch();
    Range<Long> extent = extent(batch, request);
    long bytes = extent.upperEndpoint() - extent.lowerEndpoint();
    double stored = (double) bytes / batch.rows();
    return new Footprint(
        Long.BYTES + stored, batch.header().compression() == null ? 0 : 4 * bytes, stored);
  }

  @Override
  public List<Range<Long>> extents(int slice, ColumnRequest request) {
    return stretches.get(slice).stream()
        .filter(stretch -> stretch.from() == 0)
        .map(stretch -> extent(stretch.batch(), request))
        .toList();
  }

  @Override
  public ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget shared) {
    return (request, memory) -> {
      FieldReader reader = new FieldReader(columns, request.path().field(), memory);
      return readerOver(
          (slice, file) -> reader.read(stretches.get(slice), file),
          storedType(request),
          request,
          memory);
    };
  }

  private Range<Long> extent(StoredBatch batch, ColumnRequest request) {
    int field = request.path().field();
    return batch.extent(columns.subList(0, field), columns.get(field));
  }

  /** One that we have no type for is shown as binary, and fails a query that reads it. */
  private static Type typeOf(org.apache.arrow.vector.types.pojo.Field column) {
    try {
      return StoredTypes.of(column);
    } catch (QueryException _) {
      return Type.BINARY;
    }
  }
}
