package dev.narrows.spark.translator.version;

import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import scala.collection.Iterator;

/** Spark 3.5's processor, with the method that later ones have. */
public abstract class RecordsProcessor extends org.apache.spark.shuffle.ShuffleWriteProcessor {
  public abstract MapStatus write(
      Iterator<Object> records,
      ShuffleDependency<?, ?, ?> shuffle,
      long mapId,
      int mapIndex,
      TaskContext task);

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
