package dev.narrows.executor.shuffle;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import java.util.Arrays;
import java.util.List;

/** Says which partition a row goes to, by the last columns of the result. Those are not written. */
public sealed interface Routing {
  int partitions();

  /** How many of the last columns it reads. */
  int keyCount();

  /** One worker's means to route rows, whose keys have these types. */
  Router newRouter(List<Type> keyTypes, MemoryBudget memory);

  /** One worker's side. */
  interface Router {
    /** Writes the partition of each row, from a position of the target on. */
    void route(FlatVector[] keys, int size, int[] target, int from);
  }

  /** All rows to one partition. */
  record Single() implements Routing {
    @Override
    public int partitions() {
      return 1;
    }

    @Override
    public int keyCount() {
      return 0;
    }

    @Override
    public Router newRouter(List<Type> keyTypes, MemoryBudget memory) {
      return (_, size, target, from) -> Arrays.fill(target, from, from + size, 0);
    }
  }

  /** By one integer plus the rotation, modulo the number of partitions. */
  record Modulo(int partitions, int rotation) implements Routing {
    @Override
    public int keyCount() {
      return 1;
    }

    @Override
    public Router newRouter(List<Type> keyTypes, MemoryBudget memory) {
      return (keys, size, target, from) -> {
        if (!(keys[0] instanceof LongVector numbers)) {
          throw new QueryException(
              ErrorCode.INVALID_REQUEST, "The column that picks a partition must be an integer");
        }
        route(numbers.values(), size, target, from);
      };
    }

    /**
     * A reciprocal of 32 bits gives a quotient that is off by at most one, and saves a division.
     */
    private void route(long[] values, int size, int[] target, int from) {
      long reciprocal = (1L << Integer.SIZE) / partitions;
      for (int row = 0; row < size; row++) {
        int value = (int) values[row] + rotation;
        int rest = value - (int) ((value * reciprocal) >> Integer.SIZE) * partitions - partitions;
        rest += (rest >> 31) & partitions;
        target[from + row] = rest + ((rest >> 31) & partitions);
      }
    }
  }

  /** To the first partition whose bound the row does not come after. The last has no bound. */
  record Ranges(int partitions, List<Order> orders, List<List<Value>> bounds) implements Routing {
    /** How one key sorts. */
    public record Order(boolean descending, boolean nullsFirst) {}

    @Override
    public int keyCount() {
      return orders.size();
    }

    @Override
    public Router newRouter(List<Type> keyTypes, MemoryBudget memory) {
      return new RangeRouter(this, keyTypes, memory);
    }
  }
}
