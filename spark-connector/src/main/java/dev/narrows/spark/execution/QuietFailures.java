package dev.narrows.spark.execution;

import java.io.Serializable;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Takes a failure to the driver without failing the task, which Spark would log as an error and try
 * three more times.
 */
final class QuietFailures implements Serializable {
  private final CollectionAccumulator<NarrowsFailure> failures;

  /** Spark serializes this anew for each attempt of a stage. */
  private volatile boolean isAwaited = true;

  QuietFailures(SparkContext context) {
    failures = context.collectionAccumulator();
  }

  /** In the task: the batches up to the first failure. */
  Iterator<byte[]> hiddenIn(Supplier<Iterator<byte[]>> run) {
    if (!isAwaited) {
      return run.get();
    }
    return new Iterator<>() {
      private @Nullable Iterator<byte[]> batches;
      private byte @Nullable [] ahead;

      @Override
      public boolean hasNext() {
        try {
          if (batches == null) {
            batches = run.get();
          }
          if (ahead == null && batches.hasNext()) {
            ahead = batches.next();
          }
        } catch (NarrowsFailure failure) {
          failures.add(failure);
          batches = Collections.emptyIterator();
        }
        return ahead != null;
      }

      @Override
      public byte[] next() {
        byte[] batch = hasNext() ? ahead : null;
        if (batch == null) {
          throw new NoSuchElementException();
        }
        ahead = null;
        return batch;
      }
    };
  }

  /** On the driver, after the job. A task that redoes lost output later must fail by itself. */
  void rethrow() {
    isAwaited = false;
    if (!failures.isZero()) {
      throw failures.value().get(0);
    }
  }
}
