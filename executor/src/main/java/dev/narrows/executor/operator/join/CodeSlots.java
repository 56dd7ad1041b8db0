package dev.narrows.executor.operator.join;

import dev.narrows.executor.vector.LongVector;

/**
 * An exact set, which gives each of its codes a slot: a small number of its own. All workers fill
 * it at once.
 */
sealed interface CodeSlots permits CodeBitmap, CodeHashTable {
  /** Ends the filling. */
  void seal();

  long distinctCount();

  /** Every slot is below this. */
  int slotCount();

  /** Lists the rows whose code is in the set and not NULL, with their slots, and counts them. */
  int find(LongVector codes, int size, int[] rows, int[] slots);
}
