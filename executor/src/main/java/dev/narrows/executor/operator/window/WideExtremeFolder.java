package dev.narrows.executor.operator.window;

import dev.narrows.executor.function.aggregate.Reduction;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;

/** Extremes of a type that may need 128 bits. Most pages are held in longs, and need no tree. */
final class WideExtremeFolder implements RangeFolder {
  private final RangeFolder narrow;
  private final RangeFolder wide;
  private RangeFolder current;

  WideExtremeFolder(Reduction reduction, Type input, MemoryBudget memory) {
    narrow = new SlidingFolder(reduction, PhysicalType.LONG, memory);
    wide = new TreeFolder(reduction, input, memory);
    current = wide;
  }

  @Override
  public void load(FlatVector values, int size) {
    current = values instanceof LongVector ? narrow : wide;
    current.load(values, size);
  }

  @Override
  public FlatVector fold(int[] starts, int[] ends, int count) {
    return current.fold(starts, ends, count);
  }
}
