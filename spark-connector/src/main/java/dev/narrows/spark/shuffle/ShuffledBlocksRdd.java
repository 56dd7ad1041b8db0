package dev.narrows.spark.shuffle;

import com.google.common.collect.Iterators;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.spark.InterruptibleIterator;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleReadMetricsReporter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.TaskCompletionListener;
import scala.collection.immutable.Map;
import scala.jdk.javaapi.CollectionConverters;

/** The partitions of a columnar shuffle: as blocks for a fragment, and as rows for Spark. */
public final class ShuffledBlocksRdd extends ShuffledRowRDD {
  private final List<DataType> types;
  private final Map<String, SQLMetric> readMetrics;

  public ShuffledBlocksRdd(
      ShuffleDependency<Object, InternalRow, InternalRow> shuffle,
      List<DataType> types,
      Map<String, SQLMetric> readMetrics,
      ShufflePartitionSpec[] partitions) {
    super(shuffle, readMetrics, partitions);
    this.types = types;
    this.readMetrics = readMetrics;
  }

  public FetchedPartition fetch(Partition partition, TaskContext task) {
    ShuffleReadMetricsReporter metrics =
        new SQLShuffleReadMetricsReporter(
            task.taskMetrics().createTempShuffleReadMetrics(), readMetrics);
    List<LocalBlock> blocks = BlockFetcher.fetch(dependency(), partition, task, metrics);
    task.taskMetrics().mergeShuffleReadMetrics();
    return new FetchedPartition(blocks, types, dependency().serializer(), task, metrics);
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext task) {
    FetchedPartition blocks = fetch(partition, task);
    LongAdder count = new LongAdder();
    task.addTaskCompletionListener((TaskCompletionListener) ended -> blocks.countRows(count.sum()));
    Iterator<InternalRow> counted =
        Iterators.transform(
            blocks.rows(),
            row -> {
              count.increment();
              return row;
            });
    return new InterruptibleIterator<>(task, CollectionConverters.asScala(counted));
  }
}
