package dev.narrows.executor.operator.window;

import dev.narrows.executor.function.aggregate.Reduction;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;

/** Reduces ranges of one page's values, in time that does not grow with their length. */
interface RangeFolder {
  /** Keeps nothing of the vector itself. */
  void load(FlatVector values, int size);

  /**
   * The state of each range, valid until the next call. It is fastest where neither starts nor ends
   * fall, also from one call to the next.
   */
  FlatVector fold(int[] starts, int[] ends, int count);

  default FlatVector fold(int start, int end) {
    return fold(new int[] {start}, new int[] {end}, 1);
  }

  static RangeFolder of(Reduction reduction, Type input, MemoryBudget memory) {
    PhysicalType physical = input.physical();
    if (reduction == Reduction.COUNT) {
      return new CountFolder(memory);
    }
    if (reduction == Reduction.SUM && physical == PhysicalType.LONG) {
      return new ExactSumFolder(memory);
    }
    if ((reduction == Reduction.MINIMUM || reduction == Reduction.MAXIMUM)
        && Type.mayBeWide(input)) {
      return new WideExtremeFolder(reduction, input, memory);
    }
    return SlidingFolder.handles(reduction, input)
        ? new SlidingFolder(reduction, physical, memory)
        : new TreeFolder(reduction, input, memory);
  }
}
