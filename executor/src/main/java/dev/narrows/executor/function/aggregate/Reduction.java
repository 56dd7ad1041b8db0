package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/**
 * What aggregate functions are made of. A reduction folds one column into one value for each group,
 * and that value is also its intermediate state: it can be stored, spilled and merged as any
 * column.
 */
public enum Reduction {
  /** The number of values that are not NULL. */
  COUNT,
  SUM,
  PRODUCT,
  MINIMUM,
  MAXIMUM,
  ANY_VALUE,
  /** Of binaries, the one that came last. */
  LAST,
  BIT_AND,
  BIT_OR,
  BIT_XOR,
  /** Of binaries, all of them in the order in which they came. */
  CONCATENATION,
  /** The {@link Moments} of doubles, or of other moments of one variable. */
  MOMENTS,
  /** The {@link Moments} of pairs, which are themselves moments of two variables. */
  JOINT_MOMENTS,
  /** The {@link HigherMoments} of doubles, or of others. */
  HIGHER_MOMENTS,
  /** A {@link HyperLogLog} of hashes, or of other sketches. */
  SKETCH,
  /** The union of {@link BloomFilters}. */
  BLOOM_FILTER;

  /** The type of the state for an input of this type. */
  public Type stateType(Type input) {
    return switch (this) {
      case COUNT -> Type.BIGINT;
      case MOMENTS, HIGHER_MOMENTS, SKETCH -> Type.BINARY;
      default -> input;
    };
  }

  /** The reduction that merges states of this one. */
  public Reduction merger() {
    return this == COUNT ? SUM : this;
  }

  public Accumulator newAccumulator(Type input, MemoryBudget memory) {
    boolean floating = input.physical() == PhysicalType.DOUBLE;
    return switch (this) {
      case COUNT -> new Count(memory);
      case SUM -> floating ? new DoubleSum(memory) : new ExactSum(memory);
      case PRODUCT -> floating ? new DoubleProduct(memory) : new ExactProduct(memory);
      case MINIMUM, MAXIMUM, ANY_VALUE, LAST -> newExtreme(input, memory);
      case BIT_AND, BIT_OR, BIT_XOR ->
          input.physical() == PhysicalType.BYTES
              ? new Bitmaps(this, memory)
              : new Bitwise(this, memory);
      case CONCATENATION -> new JoinedBytes(memory);
      case MOMENTS -> new MomentSums(Moments.SINGLE, memory);
      case JOINT_MOMENTS -> new MomentSums(Moments.JOINT, memory);
      case HIGHER_MOMENTS -> new HigherMoments(memory);
      case SKETCH -> new Sketches(memory);
      case BLOOM_FILTER -> new BloomFilters(memory);
    };
  }

  /** The states that the rows would have as groups of their own. */
  public Vector stateOfEachRow(Vector input, int size, VectorBuffer buffer) {
    return switch (this) {
      case COUNT -> Count.ofEachRow(input, size, buffer);
      case MOMENTS, HIGHER_MOMENTS ->
          Moments.ofEachRow(input.flatten(size, buffer.child(0)), size, buffer);
      case SKETCH -> HyperLogLog.ofEachRow(input.flatten(size, buffer.child(0)), size, buffer);
      default -> input;
    };
  }

  /** Where values have a fixed width, any value is simply the least. */
  private Accumulator newExtreme(Type input, MemoryBudget memory) {
    if (input.physical() == PhysicalType.BYTES) {
      return new StringExtreme(this, memory);
    }
    return Type.mayBeWide(input)
        ? new WideExtreme(this == MAXIMUM, memory)
        : new FixedWidthExtreme(this == MAXIMUM, input.physical(), memory);
  }
}
