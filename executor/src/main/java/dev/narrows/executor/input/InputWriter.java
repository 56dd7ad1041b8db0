package dev.narrows.executor.input;

import com.google.common.collect.Streams;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.arrow.ColumnDecoder;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.packed.Packer;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;

/** Writes Arrow batches into a spool, on its caller's thread, and notes what the optimizer asks. */
final class InputWriter implements AutoCloseable {
  private final String table;
  private final List<Field> fields;
  private final Worker worker;
  private final RowSpool spool;
  private final Sink.Writer writer;
  private final List<ColumnDecoder> decoders;
  private final List<Packer> packers;
  private final Bounds[] bounds;
  private long bytes;

  InputWriter(String table, List<Field> fields, Schema layout, RowSpool spool, Worker worker) {
    this.table = table;
    this.fields = fields;
    this.worker = worker;
    this.spool = spool;
    writer = spool.newWriter(worker);
    decoders =
        Streams.zip(
                layout.getFields().stream(),
                fields.stream(),
                (column, field) -> new ColumnDecoder(column, field.type(), worker.memory()))
            .toList();
    packers = fields.stream().map(_ -> new Packer(/* exact= */ true, worker.memory())).toList();
    bounds = new Bounds[fields.size()];
    Arrays.fill(bounds, Bounds.EMPTY);
  }

  void append(ArrowRecordBatch batch) {
    ArrowBuffers buffers = new ArrowBuffers(batch);
    decoders.forEach(decoder -> decoder.open(buffers));
    buffers.requireEnd();
    bytes += batch.computeBodyLength();
    for (int from = 0; from < batch.getLength(); ) {
      Cancellation.check();
      int count = Math.min(worker.batchRows(), batch.getLength() - from);
      Vector[] columns = new Vector[fields.size()];
      for (int channel = 0; channel < columns.length; channel++) {
        columns[channel] = stored(channel, read(channel, from, count), count);
      }
      writer.write(new VectorBatch(count, columns));
      from += count;
    }
  }

  /** Leaves the spool ready for its readers. */
  void finish() {
    writer.finish();
    spool.seal().runAlone(worker);
  }

  /** Those of a column that is not held in longs, or has no values, are the bounds of a long. */
  List<Bounds> bounds() {
    return Arrays.stream(bounds).map(found -> found.isEmpty() ? Bounds.ALL : found).toList();
  }

  /** The size of the batches so far. */
  long bytes() {
    return bytes;
  }

  @Override
  public void close() {
    worker.memory().close();
  }

  private FlatVector read(int channel, int from, int count) {
    try {
      return decoders.get(channel).read(from, count, null);
    } catch (IndexOutOfBoundsException | ArithmeticException tooShort) {
      throw ArrowBuffers.mismatch();
    } catch (QueryException failure) {
      String place = " (in the column %s of %s)".formatted(fields.get(channel).name(), table);
      throw new QueryException(failure.code(), failure.getMessage() + place, failure);
    }
  }

  private FlatVector stored(int channel, FlatVector values, int count) {
    Bounds found = values instanceof LongVector longs ? Bounds.measure(longs, count) : Bounds.ALL;
    bounds[channel] = bounds[channel].union(found);
    return switch (values) {
      case LongVector longs -> found.vector(longs.values(), longs.nulls());
      case ListVector _, StructVector _ -> packers.get(channel).pack(values, count);
      default -> values;
    };
  }
}
