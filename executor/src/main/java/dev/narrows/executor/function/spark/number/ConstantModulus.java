package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Shortcut;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The positive remainder of 32-bit integers by a constant. A reciprocal takes the place of the
 * division, so C2 vectorizes the loop.
 */
public final class ConstantModulus implements Shortcut {
  private final VectorBuffer buffer;

  /** Zero if this call does not suit. */
  private final long divisor;

  public ConstantModulus(KernelContext context) {
    buffer = new VectorBuffer(context.memory());
    divisor =
        !context.binding().argumentType(0).equals(Type.BIGINT)
                && context.literals().get(1).orElse(Value.NULL) instanceof Value.OfLong(long value)
            ? Math.max(0, value)
            : 0;
  }

  @Override
  public @Nullable FlatVector apply(FlatVector[] arguments, int size) {
    if (divisor == 0) {
      return null;
    }
    long[] remainders = buffer.longs(size);
    remainders(((LongVector) arguments[0]).values(), divisor, remainders, size);
    return new LongVector(remainders, arguments[0].nulls(), 0, divisor - 1);
  }

  /** The quotient is off by at most one, in either direction. */
  private static void remainders(long[] values, long divisor, long[] target, int size) {
    long reciprocal = (1L << Integer.SIZE) / divisor;
    for (int row = 0; row < size; row++) {
      long rough = values[row] - ((values[row] * reciprocal) >> Integer.SIZE) * divisor;
      long low = rough + ((rough >> 63) & divisor) - divisor;
      target[row] = low + ((low >> 63) & divisor);
    }
  }
}
