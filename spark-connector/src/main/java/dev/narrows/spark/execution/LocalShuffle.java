package dev.narrows.spark.execution;

import com.google.common.base.Preconditions;
import com.google.common.io.CountingOutputStream;
import dev.narrows.spark.translator.version.Since41;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.MapOutputTracker;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.shuffle.BaseShuffleHandle;
import org.apache.spark.shuffle.BlockStoreShuffleReader;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.PartialMapperPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.ShuffledRowRDDPartition;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import scala.Product2;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Iterator;
import scala.collection.Seq;
import scala.collection.immutable.Map;
import scala.reflect.ClassTag;

/**
 * A shuffle whose files are neither sorted nor compressed. In local mode no block crosses a
 * network, and compressing a batch takes longer than writing it. Spark still tracks and deletes the
 * files.
 */
final class LocalShuffle {
  private LocalShuffle() {}

  static boolean suits(SparkContext context) {
    return context.isLocal()
        && context.env().shuffleManager().getClass() == SortShuffleManager.class
        && !context.env().serializerManager().encryptionEnabled();
  }

  /** The records must come in the order of their partitions, whose numbers are their keys. */
  static final class Writer extends ShuffleWriteProcessor {
    @Override
    public MapStatus write(
        Iterator<Object> records,
        ShuffleDependency<?, ?, ?> shuffle,
        long mapId,
        int mapIndex,
        TaskContext task) {
      SparkEnv environment = SparkEnv.get();
      SortShuffleManager manager = (SortShuffleManager) environment.shuffleManager();
      ShuffleWriteMetricsReporter metrics = createMetricsReporter(task);
      // Spark deletes only the output of tasks that have asked it for a writer.
      manager.getWriter(shuffle.shuffleHandle(), mapId, task, metrics).stop(false);

      IndexShuffleBlockResolver files = manager.shuffleBlockResolver();
      File file = files.createTempFile(files.getDataFile(shuffle.shuffleId(), mapId));
      try {
        long[] lengths = writeTo(file, records, shuffle, metrics);
        files.writeMetadataFileAndCommit(shuffle.shuffleId(), mapId, lengths, new long[0], file);
        return Since41.mapStatus(environment.blockManager().shuffleServerId(), lengths, mapId);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      } finally {
        // A commit has renamed it.
        file.delete();
      }
    }

    private static long[] writeTo(
        File file,
        Iterator<Object> records,
        ShuffleDependency<?, ?, ?> shuffle,
        ShuffleWriteMetricsReporter metrics)
        throws IOException {
      long[] lengths = new long[shuffle.partitioner().numPartitions()];
      int partition = 0;
      try (CountingOutputStream bytes = new CountingOutputStream(new FileOutputStream(file));
          SerializationStream rows = shuffle.serializer().newInstance().serializeStream(bytes)) {
        while (records.hasNext()) {
          Product2<?, ?> record = (Product2<?, ?>) records.next();
          Preconditions.checkState((Integer) record._1() >= partition, "Records are out of order");
          partition = (Integer) record._1();

          long before = bytes.getCount();
          rows.writeValue(record._2(), ClassTag.Any()).flush();
          lengths[partition] += bytes.getCount() - before;
          metrics.incRecordsWritten(1);
        }
        metrics.incBytesWritten(bytes.getCount());
      }
      return lengths;
    }
  }

  /** Spark's reader, but for its decompression. */
  static final class Reader extends ShuffledRowRDD {
    Reader(
        ShuffleDependency<Object, InternalRow, InternalRow> shuffle,
        Map<String, SQLMetric> metrics,
        ShufflePartitionSpec[] partitions) {
      super(shuffle, metrics, partitions);
    }

    @Override
    @SuppressWarnings("unchecked") // The handle is that of our own dependency.
    public Iterator<InternalRow> compute(Partition partition, TaskContext task) {
      SparkEnv environment = SparkEnv.get();
      SparkConf uncompressed = new SparkConf(false).set("spark.shuffle.compress", "false");
      return new BlockStoreShuffleReader<>(
              (BaseShuffleHandle<Object, ?, InternalRow>) dependency().shuffleHandle(),
              blocks(((ShuffledRowRDDPartition) partition).spec(), environment.mapOutputTracker()),
              task,
              task.taskMetrics().createTempShuffleReadMetrics(),
              new SerializerManager(environment.serializer(), uncompressed),
              environment.blockManager(),
              environment.mapOutputTracker(),
              /* shouldBatchFetch= */ false)
          .read()
          .map(Product2::_2);
    }

    private Iterator<Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>>> blocks(
        ShufflePartitionSpec spec, MapOutputTracker tracker) {
      int shuffle = dependency().shuffleId();
      if (spec instanceof PartialMapperPartitionSpec ofTask) {
        return tracker.getMapSizesByExecutorId(
            shuffle,
            ofTask.mapIndex(),
            ofTask.mapIndex() + 1,
            ofTask.startReducerIndex(),
            ofTask.endReducerIndex());
      }
      CoalescedPartitionSpec pieces = (CoalescedPartitionSpec) spec;
      return tracker.getMapSizesByExecutorId(
          shuffle, 0, Integer.MAX_VALUE, pieces.startReducerIndex(), pieces.endReducerIndex());
    }
  }
}
