package dev.narrows.executor.function;

import static dev.narrows.executor.function.nested.ElementPicker.ABSENT;

import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.nested.ElementSearch;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/** Where a value first is in a list, counting from 0, or NULL if it is not there. */
@ScalarFunction(
    value = "index_in(any, any_list) -> i64",
    options = "nan_equality: NAN_IS_NAN, NAN_IS_NOT_NAN")
final class Membership implements Kernel {
  private final boolean nanIsNan;
  private final VectorBuffer result;

  Membership(KernelContext context) {
    nanIsNan = context.binding().hasOption("nan_equality", "NAN_IS_NAN");
    result = new VectorBuffer(context.memory());
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    FlatVector needles = arguments[0];
    ListVector lists = (ListVector) arguments[1];
    ElementSearch search = new ElementSearch(lists.elements(), needles);
    long[] indexes = result.longs(size);
    boolean[] absent = result.nulls(size);
    for (int row = 0; row < size; row++) {
      int start = lists.starts()[row];
      int found =
          equalsNothing(needles, row) ? ABSENT : search.find(row, start, lists.length(row), 1);
      absent[row] = found == ABSENT;
      indexes[row] = absent[row] ? 0 : found - start;
    }
    return new LongVector(indexes, absent, 0, Integer.MAX_VALUE);
  }

  private boolean equalsNothing(FlatVector needles, int row) {
    return !nanIsNan
        && needles instanceof DoubleVector floats
        && Double.isNaN(floats.values()[row]);
  }
}
