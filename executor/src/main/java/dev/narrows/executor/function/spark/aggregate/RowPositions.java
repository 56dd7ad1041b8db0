package dev.narrows.executor.function.spark.aggregate;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/**
 * Numbers rows so that they rise in the order of the input, although workers take them in none. The
 * numbers have gaps: their high bits are the number of the rows' morsel.
 */
@ScalarFunction(value = "spark_row_position() -> i64", isVolatile = true)
public final class RowPositions implements Kernel {
  private static final int ROW_BITS = 36;

  /** A kernel knows nothing of pipelines, so the driver leaves the number here. */
  private static final ThreadLocal<long[]> MORSEL = ThreadLocal.withInitial(() -> new long[1]);

  private final VectorBuffer buffer;
  private long next;

  public RowPositions(KernelContext context) {
    buffer = new VectorBuffer(context.memory());
  }

  /** Says which morsel the rows belong to that this thread works on from now on. */
  public static void enter(long morsel) {
    MORSEL.get()[0] = morsel;
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    long first = Math.max(next, MORSEL.get()[0] << ROW_BITS);
    long[] positions = buffer.longs(size);
    for (int row = 0; row < size; row++) {
      positions[row] = first + row;
    }
    next = first + size;
    return new LongVector(positions, null, first, next);
  }
}
