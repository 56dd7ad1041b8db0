package dev.narrows.executor.shuffle;

import com.google.common.base.Suppliers;
import com.google.common.primitives.Longs;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.PagedTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.partition.PartitionOrder;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageBuilder;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.spill.BlockWriter;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.packed.Packer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/**
 * Writes a query's rows as a shuffle file. Each worker gathers a run of rows, and cuts it into a
 * frame for each partition. So it holds nothing for a partition between two runs, and its memory
 * does not depend on their number. Only the size of the frames does.
 */
public final class ShuffleSink implements Sink {
  private static final long RUN_BYTES_PER_PARTITION = 32 << 10;
  private static final long LEAST_RUN_BYTES = 1 << 20;
  private static final long MOST_RUN_BYTES = 64 << 20;

  /** A run's arrays may be twice as large as its rows, and it leaves room for the operators. */
  private static final int RUNS_IN_ROOM = 4;

  private final ShuffleOutput output;
  private final List<Type> types;
  private final List<Type> keyTypes;
  private final Workspace workspace;
  private final FrameStore frames;
  private final LongAdder rows = new LongAdder();
  private final LongAdder loadedBytes = new LongAdder();

  public ShuffleSink(List<Field> fields, ShuffleOutput output, Workspace workspace) {
    this.output = output;
    this.workspace = workspace;
    List<Type> all = fields.stream().map(Field::type).toList();
    int width = all.size() - output.routing().keyCount();
    if (width < 0) {
      throw new QueryException(
          ErrorCode.INVALID_REQUEST, "The plan lacks the columns that pick a partition");
    }
    types = all.subList(0, width);
    keyTypes = all.subList(width, all.size());
    frames = new FrameStore(workspace);
  }

  @Override
  public Writer newWriter(Worker worker) {
    return new RunWriter(worker.memory());
  }

  /** What must run after the last writer. */
  public List<Stage> finish() {
    long[] lengths = new long[output.routing().partitions()];
    return List.of(frames.writeTo(output.file(), lengths), Stage.run(() -> report(lengths)));
  }

  private void report(long[] lengths) {
    output
        .onWritten()
        .accept(new ShuffleOutput.Written(Longs.asList(lengths), rows.sum(), loadedBytes.sum()));
  }

  private final class RunWriter implements Writer {
    private final int partitions = output.routing().partitions();
    private final Routing.Router router;
    private final PageBuilder run;
    private final FrameEncoder encoder;
    private final Supplier<BlockWriter> spill;
    private final List<Packer> packers;
    private final VectorBuffer[] flattened;
    private final VectorBuffer partitionOfRow;
    private final VectorBuffer order;
    private final VectorBuffer positions;
    private final int[] starts;
    private final long frameBytes;
    private final long runBytes;
    private long morsel;

    RunWriter(MemoryBudget memory) {
      router = output.routing().newRouter(keyTypes, memory);
      run = new PageBuilder(types.stream().map(PagedTable::storedAs).toList(), memory);
      encoder = new FrameEncoder(output.codec(), memory);
      spill = Suppliers.memoize(() -> frames.newSpillWriter(memory));
      packers = types.stream().map(_ -> new Packer(/* exact= */ true, memory)).toList();
      flattened = VectorBuffer.array(types.size() + keyTypes.size(), memory);
      partitionOfRow = new VectorBuffer(memory);
      order = new VectorBuffer(memory);
      positions = new VectorBuffer(memory);
      starts = memory.newInts(partitions + 1);
      frameBytes = Math.min(LEAST_RUN_BYTES, PageBuilder.targetBytes(memory));
      long wanted =
          Math.clamp(partitions * RUN_BYTES_PER_PARTITION, LEAST_RUN_BYTES, MOST_RUN_BYTES);
      runBytes = Math.min(wanted, workspace.share().roomForEachWorker() / RUNS_IN_ROOM);
    }

    @Override
    public void beginMorsel(long sequence) {
      morsel = sequence;
    }

    @Override
    public void write(Batch batch) {
      int size = batch.size();
      FlatVector[] keys = new FlatVector[keyTypes.size()];
      Arrays.setAll(keys, key -> flat(batch, types.size() + key));
      router.route(keys, size, partitionOfRow.codes(run.size() + size), run.size());
      Vector[] columns = new Vector[types.size()];
      Arrays.setAll(columns, channel -> stored(batch, channel));
      run.append(new VectorBatch(size, columns));
      if (run.bytes() + (long) run.size() * Integer.BYTES >= runBytes) {
        cutRun();
      }
      frames.spillIfAsked(spill);
    }

    @Override
    public void endMorsel() {
      if (output.keepsOrder()) {
        cutRun();
      }
    }

    @Override
    public void finish() {
      cutRun();
    }

    private Vector stored(Batch batch, int channel) {
      return types.get(channel) instanceof Type.Nested
          ? packers.get(channel).pack(flat(batch, channel), batch.size())
          : batch.column(channel);
    }

    private FlatVector flat(Batch batch, int channel) {
      return batch.column(channel).flatten(batch.size(), flattened[channel]);
    }

    private void cutRun() {
      int size = run.size();
      if (size == 0) {
        return;
      }
      Page page = run.build();
      int frameRows = Math.clamp(frameBytes * size / (1 + run.bytes()), 1, Page.MAX_ROWS);
      int[] sorted = order.codes(size);
      PartitionOrder.sort(partitionOfRow.codes(size), size, starts, sorted);
      for (int partition = 0; partition < partitions; partition++) {
        int end = starts[partition + 1];
        for (int from = starts[partition]; from < end; from += frameRows) {
          int count = Math.min(frameRows, end - from);
          int[] picked = positions.codes(count);
          System.arraycopy(sorted, from, picked, 0, count);
          frames.add(partition, morsel, encoder.encode(page, Selection.ascending(picked, count)));
          loadedBytes.add(encoder.loadedBytes());
        }
      }
      rows.add(size);
      run.clear();
    }
  }
}
