package dev.narrows.spark.execution;

import dev.narrows.spark.translator.version.Since41;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.spark.MapOutputTracker;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.IndexShuffleBlockResolver;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.sort.SortShuffleManager;
import org.apache.spark.shuffle.sort.io.LocalDiskShuffleDataIO;
import org.apache.spark.sql.execution.CoalescedMapperPartitionSpec;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.PartialMapperPartitionSpec;
import org.apache.spark.sql.execution.PartialReducerPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDDPartition;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManagerId;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Iterator;
import scala.collection.Seq;

/** The files of Spark's sort shuffle, for those who write and read their contents themselves. */
public final class MapOutputs {
  private static final String IO_PLUGIN = "spark.shuffle.sort.io.plugin.class";

  /** Fills a file, and gives the bytes of each partition. */
  public interface Contents {
    long[] writeTo(File file) throws IOException;
  }

  private MapOutputs() {}

  /** False where map outputs are kept in another way, or must be encrypted. */
  public static boolean areSparksOwnFiles(SparkContext context) {
    String usualPlugin = LocalDiskShuffleDataIO.class.getName();
    return context.env().shuffleManager().getClass() == SortShuffleManager.class
        && context.conf().get(IO_PLUGIN, usualPlugin).equals(usualPlugin)
        && !context.env().serializerManager().encryptionEnabled();
  }

  /** Makes the contents a task's output, which Spark then serves and deletes. */
  public static MapStatus commit(
      ShuffleDependency<?, ?, ?> shuffle,
      long mapId,
      TaskContext task,
      ShuffleWriteMetricsReporter metrics,
      Contents contents) {
    SparkEnv environment = SparkEnv.get();
    SortShuffleManager manager = (SortShuffleManager) environment.shuffleManager();
    // Spark deletes only the output of tasks that have asked it for a writer.
    manager.getWriter(shuffle.shuffleHandle(), mapId, task, metrics).stop(false);
    IndexShuffleBlockResolver files = manager.shuffleBlockResolver();
    File file = files.createTempFile(files.getDataFile(shuffle.shuffleId(), mapId));
    try {
      long[] lengths = contents.writeTo(file);
      files.writeMetadataFileAndCommit(shuffle.shuffleId(), mapId, lengths, new long[0], file);
      return Since41.mapStatus(environment.blockManager().shuffleServerId(), lengths, mapId);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    } finally {
      // A commit has renamed it.
      file.delete();
    }
  }

  /** Where the blocks of a partition of a {@link ShuffledRowRDD} lie, with their sizes and maps. */
  public static Iterator<Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>>> blocks(
      ShuffleDependency<?, ?, ?> shuffle, Partition partition) {
    MapOutputTracker tracker = SparkEnv.get().mapOutputTracker();
    int id = shuffle.shuffleId();
    ShufflePartitionSpec spec = ((ShuffledRowRDDPartition) partition).spec();
    if (spec instanceof PartialMapperPartitionSpec ofMap) {
      return tracker.getMapSizesByExecutorId(
          id,
          ofMap.mapIndex(),
          ofMap.mapIndex() + 1,
          ofMap.startReducerIndex(),
          ofMap.endReducerIndex());
    }
    if (spec instanceof CoalescedMapperPartitionSpec ofMaps) {
      return tracker.getMapSizesByExecutorId(
          id, ofMaps.startMapIndex(), ofMaps.endMapIndex(), 0, ofMaps.numReducers());
    }
    if (spec instanceof PartialReducerPartitionSpec part) {
      return tracker.getMapSizesByExecutorId(
          id,
          part.startMapIndex(),
          part.endMapIndex(),
          part.reducerIndex(),
          part.reducerIndex() + 1);
    }
    CoalescedPartitionSpec whole = (CoalescedPartitionSpec) spec;
    return tracker.getMapSizesByExecutorId(
        id, 0, Integer.MAX_VALUE, whole.startReducerIndex(), whole.endReducerIndex());
  }
}
