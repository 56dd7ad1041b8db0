package dev.narrows.executor.format.parquet;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Range;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnReader;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.ColumnSummary;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.Footprint;
import dev.narrows.executor.format.NullColumn;
import dev.narrows.executor.format.ReaderGroup;
import dev.narrows.executor.format.Slice;
import dev.narrows.executor.format.WidenedSummary;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** What we keep of a footer: the columns, and the row groups cut into slices. */
final class ParquetContents implements FileContents {
  // A multiple of the 20,000 rows at which most writers end a page.
  private static final int SLICE_ROWS = 120_000;
  private static final long SLICE_BYTES = 32 << 20;

  private static final long MAX_SLICE_BYTES = 256 << 20;
  private static final long SLICE_ENTRIES = 4 << 20;

  // Keeps a damaged footer from making a slice of each row.
  private static final long MAX_CREDIBLE_SIZE = 1L << 36;

  private static final ColumnSummary ANYTHING = ColumnSummary.unbounded(true, true);
  private static final ColumnSummary ONLY_NULLS = ColumnSummary.unbounded(true, false);

  private final List<SchemaNode> nodes;
  private final List<Field> fields;
  private final Conventions conventions;
  private final SchemaMatch match;
  private final List<Slice> slices = new ArrayList<>();
  private final List<RowRange> ranges = new ArrayList<>();

  /** For each slice, those of its chunks. */
  private final List<ColumnSummary[]> summaries = new ArrayList<>();

  /** For each slice, the middle of its row group. */
  private final List<Long> positions = new ArrayList<>();

  /** Without Spark's rules, it is read by our own. */
  ParquetContents(FileMetaData footer, @Nullable SparkRules spark) throws IOException {
    nodes = ParquetSchema.fields(requireNonNull(footer.getSchema()), spark == null);
    fields = nodes.stream().map(SchemaNode::field).toList();
    Writer writer = new Writer(footer);
    Calendars calendars = Calendars.of(writer, spark == null ? Calendars.DEFAULTS : spark);
    conventions = spark == null ? Conventions.OWN : new SparkConventions(spark, calendars);
    match = new SchemaMatch(conventions);
    List<FooterStatistics> leaves =
        nodes.stream()
            .flatMap(SchemaNode::leaves)
            .map(leaf -> FooterStatistics.of(leaf, writer, calendars.of(leaf)))
            .toList();
    for (RowGroup group : requireNonNull(footer.getRow_groups())) {
      if (group.getNum_rows() < 0 || group.getNum_rows() > Integer.MAX_VALUE) {
        throw new IOException("a row group claims to have " + group.getNum_rows() + " rows");
      }
      if (group.getNum_rows() > 0) {
        addRowGroup(leaves, group, (int) group.getNum_rows());
      }
    }
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public List<Slice> slices() {
    return Collections.unmodifiableList(slices);
  }

  @Override
  public long position(int slice) {
    return positions.get(slice);
  }

  @Override
  public Object shape() {
    return List.of(nodes, conventions);
  }

  @Override
  public boolean suits(ColumnRequest request) {
    try {
      SchemaNode node = find(request);
      if (node != null) {
        match.assembler(node, request.type(), MemoryBudget.root(Long.MAX_VALUE));
      }
      return true;
    } catch (QueryException e) {
      return e.code() != ErrorCode.SCHEMA_MISMATCH;
    }
  }

  @Override
  public ColumnSummary summary(int slice, ColumnRequest request) {
    return switch (find(request)) {
      case null -> ONLY_NULLS;
      case ParquetColumn leaf when leaf.untyped() -> ONLY_NULLS;
      case ParquetColumn leaf -> {
        ParquetColumn decoded = conventions.decodedFor(leaf, request.type());
        yield decoded == null
            ? ANYTHING
            : new WidenedSummary(decoded.field().type(), request.type())
                .of(summaries.get(slice)[leaf.leaf()]);
      }
      default -> ANYTHING;
    };
  }

  @Override
  public Footprint footprint(int slice, ColumnRequest request) {
    Chunk[] chunks = ranges.get(slice).chunks();
    SchemaNode node = find(request);
    if (node instanceof ParquetColumn leaf) {
      return chunks[leaf.leaf()].footprint(leaf);
    }
    return match
        .leavesOf(node, request.type())
        .map(leaf -> chunks[leaf.leaf()].footprint(leaf))
        .reduce(Footprint.NONE, Footprint::plus);
  }

  @Override
  public List<Range<Long>> extents(int slice, ColumnRequest request) {
    Chunk[] chunks = ranges.get(slice).chunks();
    return match
        .leavesOf(find(request), request.type())
        .map(leaf -> chunks[leaf.leaf()].extent())
        .toList();
  }

  @Override
  public ReaderGroup newReaders(List<ColumnRequest> together, MemoryBudget memory) {
    return this::newReader;
  }

  private ColumnReader newReader(ColumnRequest request, MemoryBudget memory) {
    SchemaNode node = find(request);
    if (node == null) {
      VectorBuffer buffer = new VectorBuffer(memory);
      return (_, _, rowCount, _) -> NullColumn.of(request.type(), rowCount, buffer);
    }
    Assembler assembler = match.assembler(node, request.type(), memory);
    return (slice, firstRow, rowCount, file) -> {
      RowRange whole = ranges.get(slice);
      int start = whole.firstRow() + firstRow;
      return assembler.read(file, new RowRange(whole.chunks(), start, start + rowCount));
    };
  }

  private @Nullable SchemaNode find(ColumnRequest request) {
    return match.follow(nodes.get(request.path().field()), request.path().members());
  }

  private void addRowGroup(List<FooterStatistics> leaves, RowGroup group, int rows)
      throws IOException {
    Chunk[] chunks = new Chunk[group.getColumnsSize()];
    ColumnSummary[] chunkSummaries = new ColumnSummary[chunks.length];
    long mostBytes = 1;
    long mostEntries = 1;
    for (FooterStatistics leaf : leaves) {
      ParquetColumn column = leaf.column();
      ColumnMetaData metadata = metadata(group, column);
      conventions.requireReadable(metadata);
      Chunk chunk = new Chunk(metadata, rows, leaf.calendar());
      chunks[column.leaf()] = chunk;
      chunkSummaries[column.leaf()] =
          column.nesting().repetition() > 0
              ? ANYTHING
              : ChunkIndex.summarize(
                  leaf, requireNonNull(group.getColumns()).get(column.leaf()), chunk, rows);
      mostBytes = Math.max(mostBytes, metadata.getTotal_uncompressed_size());
      mostEntries = Math.max(mostEntries, metadata.getNum_values());
    }
    int sliceRows = sliceRows(rows, mostBytes, mostEntries);
    long middle = conventions.middle(group, chunks);
    int firstRow = 0;
    while (firstRow < rows) {
      // A short remainder joins the last slice, which keeps the usual row groups whole.
      int remaining = rows - firstRow;
      int count = remaining < sliceRows + sliceRows / 2 ? remaining : sliceRows;
      slices.add(new Slice(firstRow, count));
      ranges.add(new RowRange(chunks, firstRow, firstRow + count));
      summaries.add(chunkSummaries);
      positions.add(middle);
      firstRow += count;
    }
  }

  /** Huge values and long lists may leave a slice less than a batch, which bounds batches too. */
  private static int sliceRows(int rows, long mostBytes, long mostEntries) {
    int usual = Math.clamp(rows * SLICE_BYTES / mostBytes, Batch.MAX_ROWS, SLICE_ROWS);
    long byBytes = rows * MAX_SLICE_BYTES / Math.min(mostBytes, MAX_CREDIBLE_SIZE);
    long byEntries = rows * SLICE_ENTRIES / Math.min(mostEntries, MAX_CREDIBLE_SIZE);
    return Math.clamp(Math.min(byBytes, byEntries), 1, usual);
  }

  private static ColumnMetaData metadata(RowGroup group, ParquetColumn column) throws IOException {
    if (column.leaf() >= group.getColumnsSize()) {
      throw new IOException("a row group lacks the column " + column.field().name());
    }
    ColumnChunk chunk = requireNonNull(group.getColumns()).get(column.leaf());
    if (chunk.getFile_path() != null && !chunk.getFile_path().isEmpty()) {
      throw QueryException.unsupported("A column that lies in another file");
    }
    ColumnMetaData metadata = chunk.getMeta_data();
    if (metadata == null
        || metadata.getType() != column.storage()
        || metadata.getNum_values() < group.getNum_rows()
        || (column.nesting().repetition() == 0 && metadata.getNum_values() > group.getNum_rows())) {
      throw new IOException("its footer contradicts itself on the column " + column.field().name());
    }
    return metadata;
  }
}
