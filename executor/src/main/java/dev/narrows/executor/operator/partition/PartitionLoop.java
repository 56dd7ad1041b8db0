package dev.narrows.executor.operator.partition;

import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Stage;
import java.util.List;
import java.util.function.IntToLongFunction;

/** Takes partitions in order, a few neighbours at a time, as the memory allows at that moment. */
public final class PartitionLoop {
  /** More at once saves no time, and is memory that other queries cannot ask back. */
  private static final long BYTES_AT_ONCE = 64 << 20;

  /** What an operator does with some partitions. */
  public interface Body {
    /** The partitions fit the room, unless there is only one. */
    List<Stage> stages(int first, int end, long room);
  }

  private final int count;
  private final IntToLongFunction loadedBytes;
  private final MemoryShare share;
  private final Downstream downstream;
  private final Body body;

  private PartitionLoop(
      int count,
      IntToLongFunction loadedBytes,
      MemoryShare share,
      Downstream downstream,
      Body body) {
    this.count = count;
    this.loadedBytes = loadedBytes;
    this.share = share;
    this.downstream = downstream;
    this.body = body;
  }

  /** The loop ends early once the downstream wants no more rows. */
  public static Stage of(
      SpilledPartitions partitions,
      IntToLongFunction loadedBytes,
      MemoryShare share,
      Downstream downstream,
      Body body) {
    int count = partitions.partitioner().count();
    return new PartitionLoop(count, loadedBytes, share, downstream, body).from(0);
  }

  private Stage from(int first) {
    return new Stage.Deferred(
        () -> {
          if (first == count || downstream.isFinished()) {
            return List.of();
          }
          long room = share.room();
          int end = first + 1;
          for (long bytes = loadedBytes.applyAsLong(first); end < count; end++) {
            bytes += loadedBytes.applyAsLong(end);
            if (bytes > Math.min(room, BYTES_AT_ONCE)) {
              break;
            }
          }
          double fraction = (double) (end - first) / (count - first);
          return List.of(new Stage.Portion(fraction, body.stages(first, end, room)), from(end));
        });
  }
}
