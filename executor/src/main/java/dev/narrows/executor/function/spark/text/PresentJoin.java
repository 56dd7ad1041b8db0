package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.nested.ListText;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/** Joins a list as a part of concat_ws, where one without strings must add no separator. */
@ScalarFunction("spark_join_present(strings, string) -> string")
public final class PresentJoin implements Kernel {
  private final Kernel join;
  private final VectorBuffer buffer;

  public PresentJoin(KernelContext context) {
    join = ListText.join(Type.STRING).newKernel(context.literals(), context.memory());
    buffer = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    FlatVector joined = join.apply(arguments, size);
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      nulls[row] = joined.isNull(row) || !hasString((ListVector) arguments[0], row);
    }
    return joined.withNulls(nulls);
  }

  private static boolean hasString(ListVector lists, int row) {
    for (int index = 0; index < lists.length(row); index++) {
      if (!lists.elements().isNull(lists.starts()[row] + index)) {
        return true;
      }
    }
    return false;
  }
}
