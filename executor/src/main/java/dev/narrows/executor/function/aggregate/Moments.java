package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The count, means and sums of squared deviations of one or two variables, as some doubles at an
 * offset of an array.
 *
 * <p>Sums of squares lose the spread when the mean is large, and Welford's update divides for every
 * row. So these are sums of deviations from a <em>centre</em>: at first the first value, and now
 * and then moved to the mean.
 *
 * <p>In a column they are the bytes of those doubles. The moments of one row may also be just its
 * values.
 */
enum Moments {
  SINGLE(1),
  JOINT(2);

  static final int COUNT = 0;

  /** The offsets of the variables, each of which has a centre, a sum and squares. */
  static final int FIRST = 1;

  static final int SECOND = 4;
  static final int CENTRE = 0;
  static final int SUM = 1;
  static final int SQUARES = 2;

  /** The sum of the products of the two variables' deviations. */
  static final int PRODUCTS = 7;

  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);

  private final int variables;

  Moments(int variables) {
    this.variables = variables;
  }

  /** The number of doubles. */
  int width() {
    return 4 * variables;
  }

  static FlatVector ofEachRow(FlatVector input, int size, VectorBuffer buffer) {
    return input instanceof DoubleVector values
        ? ofEachRow(new DoubleVector[] {values}, size, values.nulls(), buffer)
        : input;
  }

  static BytesVector ofEachRow(
      DoubleVector[] columns, int size, boolean @Nullable [] nulls, VectorBuffer buffer) {
    int length = columns.length * Double.BYTES;
    BytesVector states = FixedLengths.vector(length, size, nulls, buffer);
    for (int column = 0; column < columns.length; column++) {
      double[] values = columns[column].values();
      for (int row = 0; row < size; row++) {
        // Without minus zero, equal rows have equal bytes, as DISTINCT needs.
        setValue(states.data(), row * length + column * Double.BYTES, values[row] + 0.0);
      }
    }
    return states;
  }

  /** The column of some groups' states, which lie side by side and have so many doubles each. */
  static BytesVector write(double[] source, int width, Selection groups, VectorBuffer buffer) {
    BytesVector written = FixedLengths.vector(width * Double.BYTES, groups.size(), null, buffer);
    for (int row = 0; row < groups.size(); row++) {
      int at = groups.positions()[row] * width;
      for (int index = 0; index < width; index++) {
        setValue(written.data(), (row * width + index) * Double.BYTES, source[at + index]);
      }
    }
    return written;
  }

  static double value(byte[] data, int offset) {
    return (double) DOUBLES.get(data, offset);
  }

  static void setValue(byte[] data, int offset, double value) {
    DOUBLES.set(data, offset, value);
  }

  boolean isOneRow(int length) {
    return length == variables * Double.BYTES;
  }

  /** Reads a state of either form into the start of the array. */
  void read(byte[] data, int start, int length, double[] state) {
    if (length == width() * Double.BYTES) {
      for (int index = 0; index < width(); index++) {
        state[index] = value(data, start + index * Double.BYTES);
      }
    } else if (isOneRow(length)) {
      Arrays.fill(state, 0);
      if (this == SINGLE) {
        add(state, 0, value(data, start));
      } else {
        add(state, 0, value(data, start), value(data, start + Double.BYTES));
      }
    } else {
      throw Accumulator.foreignState();
    }
  }

  static void add(double[] states, int at, double value) {
    double count = states[at + COUNT];
    addDeviation(states, at + FIRST, count, value);
    states[at + COUNT] = count + 1;
    if (isTimeToCentre(count)) {
      SINGLE.centre(states, at);
    }
  }

  static void add(double[] states, int at, double first, double second) {
    double count = states[at + COUNT];
    states[at + PRODUCTS] +=
        addDeviation(states, at + FIRST, count, first)
            * addDeviation(states, at + SECOND, count, second);
    states[at + COUNT] = count + 1;
    if (isTimeToCentre(count)) {
      JOINT.centre(states, at);
    }
  }

  /** Adds other moments, which it changes. Both are first moved to their common mean. */
  void merge(double[] states, int at, double[] other) {
    if (states[at + COUNT] == 0) {
      System.arraycopy(other, 0, states, at, width());
      return;
    }
    double share = other[COUNT] / (states[at + COUNT] + other[COUNT]);
    double first = between(mean(states, at, FIRST), mean(other, 0, FIRST), share);
    double second =
        this == JOINT ? between(mean(states, at, SECOND), mean(other, 0, SECOND), share) : 0;
    moveCentres(states, at, first, second);
    moveCentres(other, 0, first, second);
    for (int index = 0; index < width(); index++) {
      boolean isCentre = index == FIRST + CENTRE || index == SECOND + CENTRE;
      states[at + index] += isCentre ? 0 : other[index];
    }
  }

  static double mean(double[] states, int at, int variable) {
    return states[at + variable + CENTRE] + states[at + variable + SUM] / states[at + COUNT];
  }

  /** The sum of the squared deviations from the mean. */
  static double squares(double[] state, int variable) {
    double sum = state[variable + SUM];
    double squares = state[variable + SQUARES];
    // A finite sum shows that the values were finite, and only their squares too large.
    return Double.isFinite(sum) && !Double.isFinite(squares)
        ? Double.POSITIVE_INFINITY
        : Math.max(0, squares - sum * (sum / state[COUNT]));
  }

  /** The sum of the products of the deviations from the means. */
  static double products(double[] state) {
    return state[PRODUCTS] - state[FIRST + SUM] * (state[SECOND + SUM] / state[COUNT]);
  }

  private static double addDeviation(double[] states, int variable, double count, double value) {
    if (count == 0) {
      states[variable + CENTRE] = value;
    }
    double deviation = value - states[variable + CENTRE];
    states[variable + SUM] += deviation;
    states[variable + SQUARES] += deviation * deviation;
    return deviation;
  }

  /** A centre that is far from the mean costs at most eight bits this way. */
  private static boolean isTimeToCentre(double count) {
    return ((long) count & 255) == 255;
  }

  private void centre(double[] states, int at) {
    moveCentres(states, at, mean(states, at, FIRST), this == JOINT ? mean(states, at, SECOND) : 0);
  }

  private void moveCentres(double[] states, int at, double first, double second) {
    double count = states[at + COUNT];
    double firstStep = moveCentre(states, at + FIRST, count, first);
    if (this == JOINT) {
      states[at + PRODUCTS] -= firstStep * states[at + SECOND + SUM];
      double secondStep = moveCentre(states, at + SECOND, count, second);
      states[at + PRODUCTS] -= secondStep * states[at + FIRST + SUM];
    }
  }

  /** Returns how far the centre has moved. */
  private static double moveCentre(double[] states, int variable, double count, double centre) {
    double step = centre - states[variable + CENTRE];
    double sum = states[variable + SUM];
    states[variable + CENTRE] = centre;
    states[variable + SUM] = sum - count * step;
    states[variable + SQUARES] -= step * (sum + states[variable + SUM]);
    return step;
  }

  private static double between(double from, double to, double share) {
    return from + (to - from) * share;
  }
}
