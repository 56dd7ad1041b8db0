package dev.narrows.executor.vector;

import dev.narrows.executor.simd.Narrowing;
import org.jspecify.annotations.Nullable;

/** A closed range of longs, which is empty if its minimum is above its maximum. */
public record Bounds(long minimum, long maximum) {
  public static final Bounds ALL = new Bounds(Long.MIN_VALUE, Long.MAX_VALUE);
  public static final Bounds EMPTY = new Bounds(Long.MAX_VALUE, Long.MIN_VALUE);

  /** The bounds that the vector declares. */
  public static Bounds of(LongVector vector) {
    return new Bounds(vector.minimum(), vector.maximum());
  }

  /** The exact bounds of the values that are not NULL. */
  public static Bounds measure(LongVector vector, int size) {
    boolean[] nulls = vector.nulls();
    Narrowing.Bounds found =
        nulls == null
            ? Narrowing.bounds(vector.values(), size)
            : Narrowing.bounds(vector.values(), nulls, size);
    return new Bounds(found.minimum(), found.maximum());
  }

  public boolean isEmpty() {
    return minimum > maximum;
  }

  /** How many longs are within, or {@code Long.MAX_VALUE} if there are more. */
  public long width() {
    if (isEmpty()) {
      return 0;
    }
    long width = maximum - minimum + 1;
    return width > 0 ? width : Long.MAX_VALUE;
  }

  /** The greatest distance from zero. */
  public double magnitude() {
    return Math.max(Math.abs((double) minimum), Math.abs((double) maximum));
  }

  /** The bits needed for the distance of any value from the minimum. */
  public int bits() {
    return isEmpty() ? 0 : Long.SIZE - Long.numberOfLeadingZeros(maximum - minimum);
  }

  public boolean contains(Bounds other) {
    return other.isEmpty() || (minimum <= other.minimum && other.maximum <= maximum);
  }

  public Bounds union(Bounds other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    return new Bounds(Math.min(minimum, other.minimum), Math.max(maximum, other.maximum));
  }

  public Bounds intersection(Bounds other) {
    return new Bounds(Math.max(minimum, other.minimum), Math.min(maximum, other.maximum));
  }

  /** A vector of values that lie within these bounds. */
  public LongVector vector(long[] values, boolean @Nullable [] nulls) {
    return isEmpty()
        ? new LongVector(values, nulls, 0, 0)
        : new LongVector(values, nulls, minimum, maximum);
  }
}
