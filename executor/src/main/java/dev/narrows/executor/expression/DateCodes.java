package dev.narrows.executor.expression;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Narrowing;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Dates as codes into a dictionary of all the days within their bounds, and last a NULL. Few days
 * serve many rows, so what is computed from them is then computed once a day.
 */
final class DateCodes implements Evaluator {
  /** About 180 years. */
  private static final int MOST_DAYS = 1 << 16;

  private final Evaluator dates;
  private final MemoryBudget memory;
  private final VectorBuffer buffer;
  private Bounds covered = Bounds.EMPTY;
  private @Nullable Dictionary days;

  /**
   * Counting these first keeps a short query, or ever wider bounds, from paying for a dictionary.
   */
  private long uncoveredRows;

  DateCodes(Evaluator dates, MemoryBudget memory) {
    this.dates = dates;
    this.memory = memory;
    buffer = new VectorBuffer(memory);
  }

  @Override
  public Vector evaluate(Batch batch) {
    Vector input = dates.evaluate(batch);
    if (!(input instanceof LongVector longs)) {
      return input;
    }
    int size = batch.size();
    if (days == null || !covered.contains(Bounds.of(longs))) {
      Bounds wanted = covered.union(Bounds.of(longs));
      uncoveredRows += size;
      if (wanted.width() > Math.min(MOST_DAYS, uncoveredRows / 2)) {
        return input;
      }
      days = cover(wanted);
    }
    int[] codes = buffer.codes(size);
    int ofNull = days.size() - 1;
    Narrowing.offsets(longs.values(), size, covered.minimum(), ofNull, codes);
    boolean[] nulls = longs.nulls();
    for (int row = 0; nulls != null && row < size; row++) {
      codes[row] = nulls[row] ? ofNull : codes[row];
    }
    return new DictionaryVector(codes, days);
  }

  private Dictionary cover(Bounds bounds) {
    memory.release(days == null ? 0 : (Long.BYTES + 1L) * days.size());
    covered = bounds;
    uncoveredRows = 0;
    int size = (int) bounds.width() + 1;
    long[] values = memory.newLongs(size);
    boolean[] nulls = memory.newBooleans(size);
    Arrays.setAll(values, index -> bounds.minimum() + index);
    nulls[size - 1] = true;
    return new Dictionary(bounds.vector(values, nulls), size);
  }
}
