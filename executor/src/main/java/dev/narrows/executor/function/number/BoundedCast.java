package dev.narrows.executor.function.number;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.LongRange;
import dev.narrows.executor.function.loop.LoopBuffers;
import dev.narrows.executor.function.loop.Shortcut;
import dev.narrows.executor.simd.LongArithmetic;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/** Casts among integers and decimals that drop no digit. At the same scale they copy nothing. */
public final class BoundedCast implements Shortcut {
  private final VectorBuffer buffer;
  private final LongRange source;
  private final LongRange target;
  private final long factor;
  private final boolean widensDecimal;

  public BoundedCast(KernelContext context) {
    Binding binding = context.binding();
    Scales scales = Scales.of(binding);
    buffer = new VectorBuffer(context.memory());
    source = LongRange.ofType(binding.argumentType(0));
    target = LongRange.of(binding);
    factor = scales.factorFrom(scales.left());
    widensDecimal =
        binding.argumentType(0) instanceof Type.Decimal from
            && binding.resultType() instanceof Type.Decimal to
            && from.scale() == to.scale()
            && from.precision() <= to.precision();
  }

  @Override
  public @Nullable FlatVector apply(FlatVector[] arguments, int size) {
    if (widensDecimal
        || (factor == 1 && arguments[0] instanceof LongVector && target.contains(source))) {
      return arguments[0];
    }
    if (factor == 0 || !(arguments[0] instanceof LongVector vector)) {
      return null;
    }
    LongVector result = rescale(vector, size);
    return result != null
        ? result
        : rescale(LoopBuffers.measured(vector.values(), vector.nulls(), size), size);
  }

  private @Nullable LongVector rescale(LongVector vector, int size) {
    LongRange bounds = BoundedShortcut.scaledBounds(vector, factor);
    if (bounds == null || !target.contains(bounds)) {
      return null;
    }
    if (factor == 1) {
      return vector;
    }
    long[] scaled = buffer.longs(size);
    LongArithmetic.scaleAndShift(vector.values(), factor, 0, scaled, size);
    return new LongVector(scaled, vector.nulls(), bounds.minimum(), bounds.maximum());
  }
}
