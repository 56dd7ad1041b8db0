package dev.narrows.executor.operator.unnest;

import dev.narrows.executor.function.number.Series;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One series that is known in advance, which all workers can share. */
public record SeriesSource(Series series) implements Source {
  private static final long LEAST_MORSEL_ROWS = 1 << 17;
  private static final long MOST_MORSELS = 1 << 30;

  /** The source that gives the same rows as the relation, if it is no more than such a series. */
  public static Optional<SeriesSource> of(Relation.Unnest unnest) {
    return unnest.input() instanceof Relation.Values values
            && values.rows().size() == 1
            && values.output().isEmpty()
            && unnest.generators().size() == 1
            && !unnest.keepsEmpty()
        ? unnest.generators().getFirst().constantSeries().map(SeriesSource::new)
        : Optional.empty();
  }

  @Override
  public int morselCount() {
    return (int) Math.ceilDiv(series.length(), morselRows());
  }

  @Override
  public Reader newReader(Worker worker) {
    VectorBuffer buffer = new VectorBuffer(worker.memory());
    long morselRows = morselRows();
    return new Reader() {
      private long position;
      private long remaining;
      private long batchStart;

      @Override
      public void open(int morsel) {
        position = morsel * morselRows;
        remaining = Math.min(morselRows, series.length() - position);
      }

      @Override
      public @Nullable Batch next() {
        int size = (int) Math.min(remaining, worker.batchRows());
        if (size == 0) {
          return null;
        }
        long[] values = buffer.longs(size);
        fill(values, size, series.at(position), series.step());
        batchStart = position;
        position += size;
        remaining -= size;
        long first = values[0];
        long last = values[size - 1];
        return new VectorBatch(
            size, new LongVector(values, null, Math.min(first, last), Math.max(first, last)));
      }

      @Override
      public double fractionBehind() {
        long behind = batchStart % morselRows;
        return (double) behind / (behind + position - batchStart + remaining);
      }
    };
  }

  private long morselRows() {
    return Math.max(LEAST_MORSEL_ROWS, Math.ceilDiv(series.length(), MOST_MORSELS));
  }

  private static void fill(long[] values, int size, long first, long step) {
    long value = first;
    for (int row = 0; row < size; row++) {
      values[row] = value;
      value += step;
    }
  }
}
