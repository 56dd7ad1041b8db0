package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Reductions;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;

/** The {@link Moments} of each group, side by side, so that a row touches one line of the cache. */
final class MomentSums extends Accumulator {
  private final Moments moments;
  private final VectorBuffer states;
  private final double[] incoming;

  MomentSums(Moments moments, MemoryBudget memory) {
    super(memory);
    this.moments = moments;
    states = new VectorBuffer(memory);
    incoming = new double[moments.width()];
  }

  @Override
  void initialize(int from, int to) {
    int end = Math.multiplyExact(to, moments.width());
    Arrays.fill(states.doubles(end), from * moments.width(), end, 0);
  }

  @Override
  void accumulate(Groups groups, FlatVector input) {
    double[] target = states.doubles(0);
    if (input instanceof BytesVector parts) {
      addParts(groups.ids(), parts, groups.size(), target);
    } else if (groups.count() == 1 && groups.size() > 0) {
      addToOnlyGroup(((DoubleVector) input).values(), groups.size(), target);
    } else {
      addValues(groups.ids(), ((DoubleVector) input).values(), groups.size(), target);
    }
  }

  @Override
  FlatVector states(Selection groups, VectorBuffer buffer) {
    return Moments.write(states.doubles(0), moments.width(), groups, buffer);
  }

  private static void addValues(int[] ids, double[] values, int size, double[] states) {
    int width = Moments.SINGLE.width();
    for (int row = 0; row < size; row++) {
      Moments.add(states, ids[row] * width, values[row]);
    }
  }

  /** Two passes over the batch, which is in the cache, each in SIMD. */
  private void addToOnlyGroup(double[] values, int size, double[] target) {
    double centre = values[0] + Reductions.sumOfDeviations(values, size, values[0]) / size;
    incoming[Moments.COUNT] = size;
    incoming[Moments.FIRST + Moments.CENTRE] = centre;
    incoming[Moments.FIRST + Moments.SUM] = Reductions.sumOfDeviations(values, size, centre);
    incoming[Moments.FIRST + Moments.SQUARES] = Reductions.sumOfSquares(values, size, centre);
    moments.merge(target, 0, incoming);
  }

  private void addParts(int[] ids, BytesVector parts, int size, double[] target) {
    byte[] data = parts.data();
    int width = moments.width();
    for (int row = 0; row < size; row++) {
      int start = parts.starts()[row];
      int at = ids[row] * width;
      if (!moments.isOneRow(parts.lengths()[row])) {
        moments.read(data, start, parts.lengths()[row], incoming);
        moments.merge(target, at, incoming);
      } else if (moments == Moments.SINGLE) {
        Moments.add(target, at, Moments.value(data, start));
      } else {
        Moments.add(
            target, at, Moments.value(data, start), Moments.value(data, start + Double.BYTES));
      }
    }
  }
}
