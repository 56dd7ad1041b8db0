package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.aggregate.AggregateFunction.Kind;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * States of moments as the plain numbers that Spark's buffers hold: the count, each variable's
 * mean, and then sums over the deviations. All are zero where there are no rows.
 */
public enum MomentSlots {
  /** The sum of the squares. */
  SINGLE(Kind.MOMENTS, 3),
  /** The sums of the second, third and fourth powers. */
  HIGHER(Kind.HIGHER_MOMENTS, 5),
  /** The sum of the products, and then each variable's sum of squares. */
  JOINT(Kind.JOINT_MOMENTS, 6);

  private final Kind kind;
  private final int count;

  MomentSlots(Kind kind, int count) {
    this.kind = kind;
    this.count = count;
  }

  public Kind kind() {
    return kind;
  }

  /** The number of slots. */
  public int count() {
    return count;
  }

  /** The function from a state to one of its slots. */
  public BoundFunction slot(int slot) {
    return new NestedFunction(
        name().toLowerCase(Locale.ROOT) + "_slot_" + slot,
        List.of(Type.BINARY),
        Type.DOUBLE,
        Set.of(NestedFunction.Trait.TAKES_NULLS),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> read((BytesVector) arguments[0], size, slot, buffer);
        });
  }

  /** The function from all the slots to their state, which is NULL for a count of zero. */
  public BoundFunction state() {
    return new NestedFunction(
        name().toLowerCase(Locale.ROOT) + "_state",
        Collections.nCopies(count, Type.DOUBLE),
        Type.BINARY,
        Set.of(NestedFunction.Trait.TAKES_NULLS),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) -> write(arguments, size, buffer);
        });
  }

  private DoubleVector read(BytesVector states, int size, int slot, VectorBuffer buffer) {
    double[] state = new double[width()];
    double[] results = buffer.doubles(size);
    for (int row = 0; row < size; row++) {
      if (states.isNull(row)) {
        results[row] = 0;
      } else if (this == HIGHER) {
        HigherMoments.read(states, row, state);
        results[row] = state[slot];
      } else {
        moments().read(states.data(), states.starts()[row], states.lengths()[row], state);
        results[row] = valueOf(state, placeOf(slot));
      }
    }
    return new DoubleVector(results, null);
  }

  /** The centre is the mean, so the deviations from it sum to zero. */
  private BytesVector write(FlatVector[] slots, int size, VectorBuffer buffer) {
    boolean[] nulls = buffer.nulls(size);
    int length = width() * Double.BYTES;
    BytesVector states = FixedLengths.vector(length, size, nulls, buffer);
    Arrays.fill(states.data(), 0, size * length, (byte) 0);
    double[] counts = ((DoubleVector) slots[0]).values();
    for (int row = 0; row < size; row++) {
      nulls[row] = counts[row] == 0;
    }
    for (int slot = 0; slot < count; slot++) {
      double[] values = ((DoubleVector) slots[slot]).values();
      int offset = placeOf(slot) * Double.BYTES;
      for (int row = 0; row < size; row++) {
        Moments.setValue(states.data(), row * length + offset, values[row]);
        nulls[row] |= slots[slot].isNull(row);
      }
      if (this != HIGHER && isSquares(placeOf(slot))) {
        spreadNaN(values, size, placeOf(slot) - Moments.SQUARES, states);
      }
    }
    return states;
  }

  /** Beside a finite sum, squares that are NaN would be taken for ones that have overflowed. */
  private static void spreadNaN(double[] squares, int size, int variable, BytesVector states) {
    for (int row = 0; row < size; row++) {
      if (Double.isNaN(squares[row])) {
        int sum = states.starts()[row] + (variable + Moments.SUM) * Double.BYTES;
        Moments.setValue(states.data(), sum, Double.NaN);
      }
    }
  }

  private static boolean isSquares(int place) {
    return place == Moments.FIRST + Moments.SQUARES || place == Moments.SECOND + Moments.SQUARES;
  }

  private int placeOf(int slot) {
    if (this == HIGHER || slot == 0) {
      return slot;
    }
    return switch (slot) {
      case 1 -> Moments.FIRST + Moments.CENTRE;
      case 2 -> this == JOINT ? Moments.SECOND + Moments.CENTRE : Moments.FIRST + Moments.SQUARES;
      case 3 -> Moments.PRODUCTS;
      case 4 -> Moments.FIRST + Moments.SQUARES;
      default -> Moments.SECOND + Moments.SQUARES;
    };
  }

  /** What the place would hold, were the centres at the means. */
  private static double valueOf(double[] state, int place) {
    return switch (place) {
      case Moments.COUNT -> state[place];
      case Moments.PRODUCTS -> Moments.products(state);
      case Moments.FIRST + Moments.CENTRE, Moments.SECOND + Moments.CENTRE ->
          Moments.mean(state, 0, place - Moments.CENTRE);
      default -> Moments.squares(state, place - Moments.SQUARES);
    };
  }

  private Moments moments() {
    return this == JOINT ? Moments.JOINT : Moments.SINGLE;
  }

  private int width() {
    return this == HIGHER ? count : moments().width();
  }
}
