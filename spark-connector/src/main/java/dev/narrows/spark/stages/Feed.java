package dev.narrows.spark.stages;

import dev.narrows.spark.client.Input;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.files.Loans;
import dev.narrows.spark.shuffle.FetchedPartition;
import dev.narrows.spark.shuffle.ShuffledBlocksRdd;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.fragment.FragmentTranslator;
import dev.narrows.spark.translator.relation.FileScan;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** How a task gives one leaf of its fragment to the server. */
sealed interface Feed extends Serializable {
  /** A broadcast has no partition. */
  Opened open(@Nullable Partition partition, TaskContext task);

  /** An input, and the blocks behind it if it is a columnar shuffle. */
  record Opened(Input input, Optional<FetchedPartition> blocks) {
    Opened(Input input) {
      this(input, Optional.empty());
    }
  }

  static Feed of(SparkPlan leaf, boolean isBroadcast) {
    if (leaf instanceof FileSourceScanExec files) {
      return new Files(FragmentTranslator.scanOf(files));
    }
    if (leaf instanceof RangeExec range) {
      return new Series(
          range.start(), range.step(), range.numElements().bigInteger(), range.numSlices());
    }
    if (isBroadcast) {
      return leaf.executeBroadcast() instanceof BatchBroadcast batches
          ? new Held(batches)
          : new Refused("Spark has reused a broadcast of its own");
    }
    RDD<InternalRow> rows = leaf.execute();
    return rows instanceof ShuffledBlocksRdd blocks
        ? new Blocks(blocks)
        : new Sent(rows, Types.members(leaf.schema()));
  }

  record Files(FileScan scan) implements Feed {
    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      Loans.lend(scan.access(), task);
      FilePartition splits = (FilePartition) Objects.requireNonNull(partition);
      return new Opened(Input.ofFiles(scan.files(List.of(splits.files()))));
    }
  }

  /** One row with the ends of the partition's numbers, or none if it has none. */
  record Series(long start, long step, BigInteger count, int slices) implements Feed {
    private static final List<DataType> ENDS = List.of(DataTypes.LongType, DataTypes.LongType);

    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      int slice = Objects.requireNonNull(partition).index();
      long before = countBefore(slice);
      long through = countBefore(slice + 1);
      // Both ends fit a long, so the wrapping on the way to them cancels out.
      Object[] ends = {start + (before * step), start + ((through - 1) * step)};
      List<InternalRow> rows =
          before == through ? List.of() : List.of(new GenericInternalRow(ends));
      return new Opened(new Input(ENDS, () -> EncodedBatches.encode(rows.iterator(), ENDS)));
    }

    private long countBefore(int slice) {
      return count
          .multiply(BigInteger.valueOf(slice))
          .divide(BigInteger.valueOf(slices))
          .longValue();
    }
  }

  /** It leaves each task to Spark. */
  record Refused(String reason) implements Feed {
    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      throw new Unsupported(reason);
    }
  }

  record Held(BatchBroadcast broadcast) implements Feed {
    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      return new Opened(HeldBroadcasts.asInput(broadcast, task));
    }
  }

  record Blocks(ShuffledBlocksRdd shuffle) implements Feed {
    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      FetchedPartition blocks = shuffle.fetch(Objects.requireNonNull(partition), task);
      return new Opened(blocks.asInput(), Optional.of(blocks));
    }
  }

  record Sent(RDD<InternalRow> rows, List<DataType> types) implements Feed {
    @Override
    public Opened open(@Nullable Partition partition, TaskContext task) {
      Supplier<Iterator<byte[]>> batches =
          () ->
              EncodedBatches.encode(
                  CollectionConverters.asJava(rows.iterator(partition, task)), types);
      return new Opened(new Input(types, batches));
    }
  }
}
