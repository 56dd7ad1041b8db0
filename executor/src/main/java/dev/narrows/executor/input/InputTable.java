package dev.narrows.executor.input;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Field;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.VectorUnloader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Rows from outside the engine, in the order in which they were appended. One thread fills and
 * seals it. Then any number of queries may read it, until it is closed.
 */
public final class InputTable implements PagedTable, AutoCloseable {
  private final String name;
  private final List<Field> fields;
  private final Schema layout;
  private final Workspace workspace;
  private final RowSpool rows;
  private final LongAdder spilledBytes = new LongAdder();
  private @Nullable InputWriter writer;
  private volatile @Nullable InputSample sample;

  /** The layout is that of the batches to come. The workspace is the table's own from now on. */
  public InputTable(
      String name, List<Field> fields, Schema layout, Workspace workspace, int batchRows) {
    this.name = name;
    this.fields = List.copyOf(fields);
    this.workspace = workspace;
    this.layout = layout;
    rows =
        new RowSpool(
            fields.stream().map(InputTable::storedAs).toList(),
            workspace.part(workspace.memory(), spilledBytes::add),
            name);
    writer =
        new InputWriter(
            name, fields, layout, rows, new Worker(workspace.memory().child(name), batchRows));
  }

  /** Copies the rows, which have the table's layout. */
  public void append(VectorSchemaRoot batch) {
    if (!ArrowTypes.areAlike(batch.getSchema().getFields(), layout.getFields())) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "A batch has the %s, and %s the %s".formatted(batch.getSchema(), name, layout));
    }
    try (ArrowRecordBatch buffers = new VectorUnloader(batch).getRecordBatch()) {
      append(buffers);
    }
  }

  /** The same, for a batch that has not been loaded into vectors. */
  public void append(ArrowRecordBatch batch) {
    writer().append(batch);
  }

  /** Copies all the rows and seals the table, or else closes it. */
  public void fill(ArrowRows source) {
    try {
      source.forEachBatch(this::append);
      seal();
    } catch (RuntimeException | Error failure) {
      close();
      throw failure;
    }
  }

  /** Ends the rows. */
  public void seal() {
    try (InputWriter finished = writer()) {
      writer = null;
      finished.finish();
      sample =
          new InputSample(
              fields,
              rows,
              rows.rowCount(),
              finished.bounds(),
              finished.bytes(),
              workspace.memory().child(name));
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public RowSpool pages() {
    var _ = sample();
    return rows;
  }

  @Override
  public InputSample sample() {
    return Objects.requireNonNull(sample, "The table is not yet sealed, or is closed");
  }

  public long spilledBytes() {
    return spilledBytes.sum();
  }

  /** Frees the memory and the files. No query may be reading the table. */
  @Override
  public synchronized void close() {
    writer = null;
    sample = null;
    rows.close();
    workspace.close();
  }

  private InputWriter writer() {
    return Objects.requireNonNull(writer, "The table takes no more rows");
  }

  private static Column storedAs(Field field) {
    return new Column(0, field.name(), PagedTable.storedAs(field.type()));
  }
}
