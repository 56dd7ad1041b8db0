package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.WideVector;
import dev.narrows.generator.ScalarFunction;

/** The integer that stands for a short decimal or an interval. It copies nothing. */
@ScalarFunction({
  "spark_unscaled(decimal) -> i64",
  "spark_unscaled(interval_year) -> i32",
  "spark_unscaled(interval_day) -> i64"
})
public final class Units implements Kernel {
  public Units(KernelContext context) {
    Type type = context.binding().argumentType(0);
    if (Type.mayBeWide(type)) {
      throw QueryException.unsupported("The unscaled value of a " + type);
    }
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    return arguments[0] instanceof WideVector wides
        ? new LongVector(wides.lows(), wides.nulls())
        : arguments[0];
  }
}
