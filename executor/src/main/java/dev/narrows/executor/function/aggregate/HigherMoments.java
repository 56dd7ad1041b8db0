package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * For each group its count, its mean, and the sums of the second to fourth powers of its
 * deviations. Rows are added by Meng's recurrences, and parts by Pébay's. In a column they are the
 * bytes of those five doubles, or of just the value for one row.
 */
public final class HigherMoments extends Accumulator {
  private static final int COUNT = 0;
  private static final int MEAN = 1;
  private static final int SQUARES = 2;
  private static final int CUBES = 3;
  private static final int FOURTHS = 4;
  private static final int WIDTH = 5;

  private final VectorBuffer states;
  private final double[] part = new double[WIDTH];

  HigherMoments(MemoryBudget memory) {
    super(memory);
    states = new VectorBuffer(memory);
  }

  /**
   * The function from a state to its sum of the deviations' powers, from the second to the fourth.
   */
  public static BoundFunction sumOfPowers(int power) {
    return new NestedFunction(
        "sum_of_powers_" + power,
        List.of(Type.BINARY),
        Type.DOUBLE,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> read((BytesVector) arguments[0], size, power, buffer);
        });
  }

  @Override
  void initialize(int from, int to) {
    int end = Math.multiplyExact(to, WIDTH);
    Arrays.fill(states.doubles(end), from * WIDTH, end, 0);
  }

  @Override
  void accumulate(Groups groups, FlatVector input) {
    double[] target = states.doubles(0);
    int[] ids = groups.ids();
    if (input instanceof BytesVector parts) {
      for (int row = 0; row < groups.size(); row++) {
        read(parts, row, part);
        merge(target, ids[row] * WIDTH, part);
      }
      return;
    }
    double[] values = ((DoubleVector) input).values();
    for (int row = 0; row < groups.size(); row++) {
      add(target, ids[row] * WIDTH, values[row]);
    }
  }

  @Override
  FlatVector states(Selection groups, VectorBuffer buffer) {
    return Moments.write(states.doubles(0), WIDTH, groups, buffer);
  }

  private static DoubleVector read(BytesVector states, int size, int index, VectorBuffer buffer) {
    double[] state = new double[WIDTH];
    double[] results = buffer.doubles(size);
    for (int row = 0; row < size; row++) {
      if (!states.isNull(row)) {
        read(states, row, state);
        results[row] = state[index];
      }
    }
    return new DoubleVector(results, states.nulls());
  }

  static void read(BytesVector states, int row, double[] state) {
    int start = states.starts()[row];
    if (states.lengths()[row] == Double.BYTES) {
      Arrays.fill(state, 0);
      add(state, 0, Moments.value(states.data(), start));
      return;
    }
    for (int index = 0; index < WIDTH; index++) {
      state[index] = Moments.value(states.data(), start + index * Double.BYTES);
    }
  }

  private static void add(double[] states, int at, double value) {
    double distance = value - states[at + MEAN];
    double step = distance / ++states[at + COUNT];
    double squares = states[at + SQUARES] + distance * (distance - step);
    double cubes =
        states[at + CUBES] - 3 * step * squares + distance * (distance * distance - step * step);
    states[at + FOURTHS] =
        states[at + FOURTHS]
            - 4 * step * cubes
            - 6 * (step * step) * squares
            + distance * (distance * (distance * distance) - step * (step * step));
    states[at + CUBES] = cubes;
    states[at + SQUARES] = squares;
    states[at + MEAN] += step;
  }

  private static void merge(double[] states, int at, double[] other) {
    double own = states[at + COUNT];
    double added = other[COUNT];
    if (own == 0) {
      System.arraycopy(other, 0, states, at, WIDTH);
      return;
    }
    double distance = other[MEAN] - states[at + MEAN];
    double step = distance / (own + added);
    double spread = distance * step * own * added;
    states[at + FOURTHS] +=
        other[FOURTHS]
            + spread * step * step * (own * own - own * added + added * added)
            + 6 * step * step * (own * own * other[SQUARES] + added * added * states[at + SQUARES])
            + 4 * step * (own * other[CUBES] - added * states[at + CUBES]);
    states[at + CUBES] +=
        other[CUBES]
            + spread * step * (own - added)
            + 3 * step * (own * other[SQUARES] - added * states[at + SQUARES]);
    states[at + SQUARES] += other[SQUARES] + spread;
    states[at + MEAN] += step * added;
    states[at + COUNT] = own + added;
  }
}
