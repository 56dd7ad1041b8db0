package dev.narrows.spark.shuffle;

import dev.narrows.spark.execution.MapOutputs;
import dev.narrows.spark.translator.expression.Scala;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.Partition;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.internal.config.package$;
import org.apache.spark.network.buffer.FileSegmentManagedBuffer;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.storage.BlockId;
import org.apache.spark.storage.BlockManager;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockBatchId;
import org.apache.spark.storage.ShuffleBlockFetcherIterator;
import org.apache.spark.storage.ShuffleBlockId;
import org.apache.spark.util.SystemClock;
import org.apache.spark.util.TaskCompletionListener;
import scala.Tuple2;
import scala.Tuple3;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Brings a partition's blocks within the server's reach. This executor's own stay where they are.
 * Others come through Spark's fetcher, and are copied to one file as they are.
 */
final class BlockFetcher {
  private final SparkEnv environment = SparkEnv.get();
  private final BlockManager manager = environment.blockManager();
  private final TaskContext task;
  private final ShuffleReadMetricsReporter metrics;
  private final List<LocalBlock> fetched = new ArrayList<>();

  private BlockFetcher(TaskContext task, ShuffleReadMetricsReporter metrics) {
    this.task = task;
    this.metrics = metrics;
  }

  static List<LocalBlock> fetch(
      ShuffleDependency<?, ?, ?> shuffle,
      Partition partition,
      TaskContext task,
      ShuffleReadMetricsReporter metrics) {
    BlockFetcher fetcher = new BlockFetcher(task, metrics);
    List<Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>>> remote = new ArrayList<>();
    Map<Long, MapOrigin> remoteOrigins = new HashMap<>();
    for (var executor : Scala.list(MapOutputs.blocks(shuffle, partition).toList())) {
      Map<Long, MapOrigin> origins = origins(executor._1(), Scala.list(executor._2()));
      if (executor._1().executorId().equals(fetcher.manager.blockManagerId().executorId())) {
        origins.values().forEach(fetcher::locate);
      } else {
        remote.add(executor);
        remoteOrigins.putAll(origins);
      }
    }
    if (!remote.isEmpty()) {
      fetcher.download(fetcher.sparksFetcher(remote), remoteOrigins);
    }
    return fetcher.fetched;
  }

  /** By the ids of the maps. The blocks that a task wants of one map lie side by side. */
  private static Map<Long, MapOrigin> origins(
      BlockManagerId executor, List<Tuple3<BlockId, Object, Object>> blocks) {
    Map<Long, MapOrigin> origins = new LinkedHashMap<>();
    for (Tuple3<BlockId, Object, Object> block : blocks) {
      ShuffleBlockId id = (ShuffleBlockId) block._1();
      MapOrigin earlier = origins.get(id.mapId());
      int first = earlier == null ? id.reduceId() : earlier.blocks().startReduceId();
      ShuffleBlockBatchId range =
          new ShuffleBlockBatchId(id.shuffleId(), id.mapId(), first, id.reduceId() + 1);
      origins.put(id.mapId(), new MapOrigin(executor, range, (Integer) block._3()));
    }
    return origins;
  }

  private void locate(MapOrigin origin) {
    try {
      FileSegmentManagedBuffer range =
          (FileSegmentManagedBuffer) manager.getLocalBlockData(origin.blocks());
      fetched.add(LocalBlock.at(range.getFile(), range.getOffset(), range.getLength(), origin));
      metrics.incLocalBlocksFetched(1);
      metrics.incLocalBytesRead(range.getLength());
    } catch (Exception failure) {
      task.killTaskIfInterrupted();
      throw origin.lost(failure);
    }
  }

  private void download(ShuffleBlockFetcherIterator blocks, Map<Long, MapOrigin> origins) {
    File file = manager.diskBlockManager().createTempLocalBlock()._2();
    task.addTaskCompletionListener((TaskCompletionListener) ended -> file.delete());
    try (OutputStream output = new FileOutputStream(file)) {
      for (long offset = 0; blocks.hasNext(); ) {
        task.killTaskIfInterrupted();
        Tuple2<BlockId, InputStream> block = blocks.next();
        long mapId =
            block._1() instanceof ShuffleBlockBatchId range
                ? range.mapId()
                : ((ShuffleBlockId) block._1()).mapId();
        MapOrigin origin = Objects.requireNonNull(origins.get(mapId));
        try (InputStream bytes = block._2()) {
          long length = bytes.transferTo(output);
          if (length < Integer.BYTES) {
            throw origin.lost(new IOException("The block " + block._1() + " is cut short"));
          }
          fetched.add(LocalBlock.at(file, offset, length, origin));
          offset += length;
        }
      }
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private ShuffleBlockFetcherIterator sparksFetcher(
      List<Tuple2<BlockManagerId, Seq<Tuple3<BlockId, Object, Object>>>> blocks) {
    SparkConf conf = environment.conf();
    package$ entries = package$.MODULE$;
    return new ShuffleBlockFetcherIterator(
        task,
        manager.blockStoreClient(),
        manager,
        environment.mapOutputTracker(),
        CollectionConverters.asScala(blocks.iterator()),
        (id, bytes) -> bytes,
        (Long) conf.get(entries.REDUCER_MAX_SIZE_IN_FLIGHT()) << 20,
        (Integer) conf.get(entries.REDUCER_MAX_REQS_IN_FLIGHT()),
        (Integer) conf.get(entries.REDUCER_MAX_BLOCKS_IN_FLIGHT_PER_ADDRESS()),
        (Long) conf.get(entries.MAX_REMOTE_BLOCK_SIZE_FETCH_TO_MEM()),
        (Integer) conf.get(entries.SHUFFLE_MAX_ATTEMPTS_ON_NETTY_OOM()),
        /* detectCorrupt= */ true,
        /* detectCorruptUseExtraMemory= */ false,
        /* checksumEnabled= */ false,
        conf.get(entries.SHUFFLE_CHECKSUM_ALGORITHM()),
        metrics,
        /* doBatchFetch= */ !(Boolean) conf.get(entries.SHUFFLE_USE_OLD_FETCH_PROTOCOL()),
        new SystemClock());
  }
}
