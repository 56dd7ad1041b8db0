package dev.narrows.spark.execution;

import com.google.common.base.Preconditions;
import com.google.common.io.CountingOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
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
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.metric.SQLMetric;
import scala.Product2;
import scala.collection.Iterator;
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
    return context.isLocal() && MapOutputs.areSparksOwnFiles(context);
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
      ShuffleWriteMetricsReporter metrics = createMetricsReporter(task);
      return MapOutputs.commit(
          shuffle, mapId, task, metrics, file -> writeTo(file, records, shuffle, metrics));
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
              MapOutputs.blocks(dependency(), partition),
              task,
              task.taskMetrics().createTempShuffleReadMetrics(),
              new SerializerManager(environment.serializer(), uncompressed),
              environment.blockManager(),
              environment.mapOutputTracker(),
              /* shouldBatchFetch= */ false)
          .read()
          .map(Product2::_2);
    }
  }
}
