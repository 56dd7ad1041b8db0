package dev.narrows.spark.stages;

import com.google.common.collect.Iterators;
import dev.narrows.spark.execution.BatchQueue;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;

/** Keeps a plan's batches from Spark until it has succeeded, so that Spark can still take over. */
final class HeldBack {
  /** Spark's queue takes a whole page of its memory, which most results don't need. */
  private static final long MOST_UNCOUNTED_BYTES = 4 << 20;

  private HeldBack() {}

  static Iterator<byte[]> all(Iterator<byte[]> batches, TaskContext task) {
    List<byte[]> first = new ArrayList<>();
    for (long bytes = 0; bytes < MOST_UNCOUNTED_BYTES && batches.hasNext(); ) {
      byte[] batch = batches.next();
      first.add(batch);
      bytes += batch.length;
    }
    if (!batches.hasNext()) {
      return first.iterator();
    }
    BatchQueue rest = new BatchQueue(task);
    int count = 0;
    for (; batches.hasNext(); count++) {
      rest.add(batches.next());
    }
    int last = count - 1;
    IntFunction<byte[]> removal =
        index -> {
          byte[] batch = rest.remove();
          if (index == last) {
            rest.close();
          }
          return batch;
        };
    return Iterators.concat(
        first.iterator(), IntStream.range(0, count).mapToObj(removal).iterator());
  }
}
