package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import java.util.function.IntFunction;

/** Pages that can be loaded by number. None is empty. */
public interface NumberedPages {
  int pageCount();

  int pageSize(int number);

  /** Each page is valid until the loader is asked for another. */
  IntFunction<Page> newLoader(MemoryBudget workerMemory);
}
