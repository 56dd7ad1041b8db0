package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Transform;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The distinct rows so far. As a transform it passes on only new rows, and remembers them. As a
 * source it gives them all. Workers share it, with a lock for each partition.
 */
public final class SeenRows implements Transform, Source {
  private static final int PARTITION_BITS = 5;

  private final List<Type> types;
  private final Partition[] partitions = new Partition[1 << PARTITION_BITS];

  public SeenRows(List<Column> columns, MemoryBudget memory) {
    types = Column.typesOf(columns);
    Arrays.setAll(partitions, _ -> new Partition(types, memory));
  }

  @Override
  public Processor newProcessor(Worker worker) {
    return new Sieve(worker.memory());
  }

  @Override
  public int morselCount() {
    return partitions.length;
  }

  @Override
  public Reader newReader(Worker worker) {
    RangeReader ranges = new RangeReader(worker.memory());
    return new Reader() {
      private Partition partition = partitions[0];
      private int next;

      @Override
      public void open(int morsel) {
        partition = partitions[morsel];
        next = 0;
      }

      @Override
      public @Nullable Batch next() {
        int start = next;
        next = Math.min(start + worker.batchRows(), partition.rows.count());
        return start == next ? null : ranges.read(partition.rows, start, next);
      }
    };
  }

  private static final class Partition {
    final GroupKeys rows;
    final HashedIndex index;

    Partition(List<Type> types, MemoryBudget memory) {
      rows = new GroupKeys(types.stream().map(Type::physical).toList(), memory);
      index = new HashedIndex(types.size(), memory);
    }
  }

  /** Makes batches that stay valid while a partition grows. */
  private final class RangeReader {
    private final VectorBuffer[] buffers;
    private final VectorBuffer positions;

    RangeReader(MemoryBudget memory) {
      buffers = VectorBuffer.array(types.size(), memory);
      positions = new VectorBuffer(memory);
    }

    Batch read(GroupKeys rows, int start, int end) {
      Selection range = Selection.range(start, end - start, positions.codes(end - start));
      Vector[] columns = new Vector[buffers.length];
      Arrays.setAll(columns, channel -> rows.column(channel).gather(range, buffers[channel]));
      return new VectorBatch(range.size(), columns);
    }
  }

  /** Deals a batch out to the partitions, and gives a batch for each that has new rows. */
  private final class Sieve implements Processor {
    private final Hashing hashing;
    private final VectorBuffer[] rowsOfPartition;
    private final int[] counts = new int[partitions.length];
    private final Vector[] columns = new Vector[types.size()];
    private final VectorBuffer[] gathered;
    private final VectorBuffer ids;
    private final RangeReader newRows;
    private int next;

    Sieve(MemoryBudget memory) {
      hashing = new Hashing(memory);
      rowsOfPartition = VectorBuffer.array(partitions.length, memory);
      gathered = VectorBuffer.array(types.size(), memory);
      ids = new VectorBuffer(memory);
      newRows = new RangeReader(memory);
    }

    @Override
    public @Nullable Batch process(Batch input) {
      Arrays.setAll(columns, input::column);
      long[] hashes = hashing.hash(columns, input.size());
      Arrays.fill(counts, 0);
      for (int row = 0; row < input.size(); row++) {
        // The index uses the low bits.
        int partition = (int) (hashes[row] >>> (Long.SIZE - PARTITION_BITS));
        rowsOfPartition[partition].codes(counts[partition] + 1)[counts[partition]++] = row;
      }
      next = 0;
      return more();
    }

    @Override
    public @Nullable Batch more() {
      while (next < partitions.length) {
        int number = next++;
        Batch added = counts[number] == 0 ? null : add(number);
        if (added != null) {
          return added;
        }
      }
      return null;
    }

    private @Nullable Batch add(int number) {
      int size = counts[number];
      Selection rows = Selection.ascending(rowsOfPartition[number].codes(size), size);
      Vector[] keys = new Vector[columns.length];
      Arrays.setAll(keys, channel -> columns[channel].gather(rows, gathered[channel]));
      Partition partition = partitions[number];
      synchronized (partition) {
        int before = partition.rows.count();
        partition.index.assign(keys, size, partition.rows, ids.codes(size));
        int after = partition.rows.count();
        return before == after ? null : newRows.read(partition.rows, before, after);
      }
    }
  }
}
