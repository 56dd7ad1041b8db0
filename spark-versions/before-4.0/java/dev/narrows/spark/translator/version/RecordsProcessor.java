package dev.narrows.spark.translator.version;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriter;
import scala.Product2;
import scala.collection.Iterator;

/** Spark 3.5's processor, with the method that later ones have. */
public abstract class RecordsProcessor extends org.apache.spark.shuffle.ShuffleWriteProcessor {
  /** Through the shuffle manager's writer, as Spark does, but no block is pushed for merging. */
  @SuppressWarnings("unchecked") // The records of a shuffle are pairs.
  public MapStatus write(
      Iterator<Object> records,
      ShuffleDependency<?, ?, ?> shuffle,
      long mapId,
      int mapIndex,
      TaskContext task) {
    ShuffleWriter<Object, Object> writer =
        SparkEnv.get()
            .shuffleManager()
            .getWriter(shuffle.shuffleHandle(), mapId, task, createMetricsReporter(task));
    boolean written = false;
    try {
      writer.write((Iterator<Product2<Object, Object>>) (Iterator<?>) records);
      written = true;
      return writer.stop(true).get();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } finally {
      if (!written) {
        writer.stop(false);
      }
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Every record is an object.
  public final MapStatus write(
      RDD<?> rdd,
      ShuffleDependency<?, ?, ?> shuffle,
      long mapId,
      TaskContext task,
      Partition partition) {
    Iterator<Object> records = (Iterator<Object>) rdd.iterator(partition, task);
    return write(records, shuffle, mapId, partition.index(), task);
  }
}
