package dev.narrows.spark.shuffle;

import org.apache.spark.shuffle.FetchFailedException;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.ShuffleBlockBatchId;
import org.apache.spark.unsafe.Platform;

/** The map task that wrote a block. Spark runs it again when told that the block is lost. */
record MapOrigin(BlockManagerId executor, ShuffleBlockBatchId blocks, int mapIndex) {
  /** Always throws Spark's own exception, which is a checked one. */
  RuntimeException lost(Throwable cause) {
    Platform.throwException(
        new FetchFailedException(
            executor, blocks.shuffleId(), blocks.mapId(), mapIndex, blocks.startReduceId(), cause));
    return new IllegalStateException(cause);
  }
}
