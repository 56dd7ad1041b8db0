package dev.narrows.executor.pipeline;

import dev.narrows.executor.vector.Batch;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The start of a pipeline: rows in numbered morsels, whose numbers give their order. */
public interface Source {
  int morselCount();

  /** How many readers it can keep busy, and has the memory for. */
  default int mostWorkers() {
    return morselCount();
  }

  Reader newReader(Worker worker);

  /** One worker's side. */
  interface Reader extends AutoCloseable {
    void open(int morsel);

    /** What the reader must wait for before {@link #next}, or null if nothing. */
    default @Nullable CompletableFuture<?> blocked() {
      return null;
    }

    /** The next batch, which is never empty, or null at the end of the morsel. */
    @Nullable Batch next();

    /** The part of the morsel that lies before the last batch, if the reader can tell. */
    default double fractionBehind() {
      return 0;
    }

    /** Called last, also after a failure. */
    @Override
    default void close() {}
  }
}
