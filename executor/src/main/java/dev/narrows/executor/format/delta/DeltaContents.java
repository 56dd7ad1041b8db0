package dev.narrows.executor.format.delta;

import com.google.common.collect.Range;
import com.google.common.primitives.Ints;
import dev.narrows.executor.format.ColumnReader;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.DecodedColumn;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.NullColumn;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.format.Slice;
import dev.narrows.executor.format.VectorConverter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;

/** A Parquet file that has all its table's columns, and only the rows that are still in it. */
final class DeltaContents implements FileContents {
  /** One of the stored slices. Its first row counts from the start of the file. */
  private record Part(int slice, long firstRow, boolean hasDeletions) {}

  private final FileContents stored;
  private final DeltaColumns columns;
  private final BitSet deletedRows;
  private final int[] storedFields;
  private final List<Part> parts = new ArrayList<>();
  private final List<Slice> slices = new ArrayList<>();

  DeltaContents(FileContents stored, DeltaColumns columns, BitSet deletedRows) {
    this.stored = stored;
    this.columns = columns;
    this.deletedRows = deletedRows;
    storedFields = FieldMatching.match(columns.physical().fields(), stored.fields());
    long firstRow = 0;
    for (int index = 0; index < stored.slices().size(); index++) {
      Slice slice = stored.slices().get(index);
      long end = firstRow + slice.rowCount();
      int deleted =
          deletedRows.get(Ints.saturatedCast(firstRow), Ints.saturatedCast(end)).cardinality();
      if (deleted < slice.rowCount()) {
        parts.add(new Part(index, firstRow, deleted > 0));
        slices.add(new Slice(slice.firstRow(), slice.rowCount() - deleted));
      }
      firstRow = end;
    }
  }

  @Override
  public List<Field> fields() {
    return columns.logical().fields();
  }

  @Override
  public List<Slice> slices() {
    return slices;
  }

  @Override
  public long position(int slice) {
    return stored.position(parts.get(slice).slice());
  }

  @Override
  public Object shape() {
    return List.of(columns, stored.shape());
  }

  @Override
  public boolean suits(ColumnRequest request) {
    return inFile(request).map(stored::suits).orElse(true);
  }

  @Override
  public ColumnSummary summary(int slice, ColumnRequest request) {
    Part part = parts.get(slice);
    ColumnSummary summary =
        inFile(request)
            .map(own -> stored.summary(part.slice(), own))
            .orElse(ColumnSummary.unbounded(true, false));
    // An index counts the deleted rows too.
    return part.hasDeletions() ? summary.withIndex(null) : summary;
  }

  @Override
  public Footprint footprint(int slice, ColumnRequest request) {
    return inFile(request)
        .map(own -> stored.footprint(parts.get(slice).slice(), own))
        .orElse(Footprint.NONE);
  }

  @Override
  public List<Range<Long>> extents(int slice, ColumnRequest request) {
    return inFile(request)
        .map(own -> stored.extents(parts.get(slice).slice(), own))
        .orElse(List.of());
  }

  @Override
  public ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget shared) {
    return this::newReader;
  }

  private ColumnReader newReader(ColumnRequest request, MemoryBudget memory) {
    VectorBuffer buffer = new VectorBuffer(memory);
    ColumnRequest own = inFile(request).orElse(null);
    if (own == null) {
      return (_, _, rowCount, _) -> NullColumn.of(request.type(), rowCount, buffer);
    }
    ColumnReader reader = stored.newReaders(List.of(own), memory).newReader(own, memory);
    VectorConverter converter = new VectorConverter(request.type(), request.type(), "", memory);
    return (slice, firstRow, rowCount, file) -> {
      Part part = parts.get(slice);
      if (!part.hasDeletions()) {
        return reader.read(part.slice(), firstRow, rowCount, file);
      }
      int[] positions = buffer.codes(rowCount);
      int start = findLiveRows((int) part.firstRow(), firstRow, rowCount, positions);
      DecodedColumn column = reader.read(part.slice(), start, positions[rowCount - 1] + 1, file);
      Vector live = column.gather(Selection.ascending(positions, rowCount), buffer.child(0));
      return converter.convert(live, rowCount);
    };
  }

  /** Gives the place in the slice of the first of them, and writes each one's distance from it. */
  private int findLiveRows(int sliceStart, int skipped, int count, int[] positions) {
    int first = deletedRows.nextClearBit(sliceStart);
    for (int passed = 0; passed < skipped; passed++) {
      first = deletedRows.nextClearBit(first + 1);
    }
    int row = first;
    for (int index = 0; index < count; index++) {
      positions[index] = row - first;
      row = deletedRows.nextClearBit(row + 1);
    }
    return first - sliceStart;
  }

  /** Empty if the column was added after the file was written. */
  private Optional<ColumnRequest> inFile(ColumnRequest request) {
    int field = request.path().field();
    if (storedFields[field] < 0) {
      return Optional.empty();
    }
    Type logical = fields().get(field).type();
    Type physical = columns.physical().fields().get(field).type();
    FieldPath path = FieldPath.of(storedFields[field]);
    for (String member : request.path().members()) {
      int place =
          logical instanceof Type.Struct(List<Field> members)
              ? FieldMatching.find(member, members)
              : -1;
      if (place < 0) {
        return Optional.empty();
      }
      Field own = ((Type.Struct) physical).fields().get(place);
      logical = ((Type.Struct) logical).fields().get(place).type();
      physical = own.type();
      path = path.member(own.name());
    }
    return Optional.of(
        new ColumnRequest(path, DeltaColumns.renamed(request.type(), logical, physical)));
  }
}
