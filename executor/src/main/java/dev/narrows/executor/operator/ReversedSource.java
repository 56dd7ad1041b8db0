package dev.narrows.executor.operator;

import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.vector.Batch;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A source with its morsels in the opposite order. */
public record ReversedSource(Source source) implements Source {
  @Override
  public int morselCount() {
    return source.morselCount();
  }

  @Override
  public int mostWorkers() {
    return source.mostWorkers();
  }

  @Override
  public Reader newReader(Worker worker) {
    Reader reader = source.newReader(worker);
    return new Reader() {
      @Override
      public void open(int morsel) {
        reader.open(morselCount() - 1 - morsel);
      }

      @Override
      public @Nullable CompletableFuture<?> blocked() {
        return reader.blocked();
      }

      @Override
      public @Nullable Batch next() {
        return reader.next();
      }

      @Override
      public double fractionBehind() {
        return reader.fractionBehind();
      }

      @Override
      public void close() {
        reader.close();
      }
    };
  }
}
