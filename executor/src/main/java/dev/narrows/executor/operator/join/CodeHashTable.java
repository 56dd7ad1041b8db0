package dev.narrows.executor.operator.join;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.simd.Prefetch;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;

/**
 * Any codes, in an open-addressed table that is at most half full. A batch is looked up a step at a
 * time for all its rows, without branches, so that the cache misses of each step overlap.
 */
final class CodeHashTable implements CodeSlots {
  private static final VarHandle CODES = MethodHandles.arrayElementVarHandle(long[].class);

  private static final long EMPTY = 0;
  private static final int MISSING = -1;
  private static final int TOUCHED_ROWS = 256;

  private final long[] table;
  private final int shift;
  private final LongAdder count = new LongAdder();

  /** The code zero cannot be told from an empty slot, so it has the slot after the table's last. */
  private final AtomicBoolean hasZero = new AtomicBoolean();

  CodeHashTable(int maxCodes, MemoryBudget memory) {
    table = memory.newLongs(slotsFor(maxCodes));
    shift = Long.numberOfLeadingZeros(table.length) + 1;
  }

  /** There are at most 2^29 codes: a larger build side is partitioned. */
  static int slotsFor(int maxCodes) {
    return Integer.highestOneBit(Math.max(maxCodes - 1, 256)) * 4;
  }

  /** Also writes the slot of each code. */
  void add(long[] codes, int size, int[] slots) {
    long sum = 0;
    int added = 0;
    for (int start = 0; start < size; start += TOUCHED_ROWS) {
      int end = Math.min(size, start + TOUCHED_ROWS);
      // Atomic writes wait for each other, so their cache lines are fetched first.
      for (int row = start; row < end; row++) {
        sum += table[home(codes[row], shift)];
      }
      for (int row = start; row < end; row++) {
        int slot = insert(codes[row]);
        added += slot >>> 31;
        slots[row] = slot ^ (slot >> 31);
      }
    }
    Prefetch.keep(sum);
    count.add(added);
  }

  @Override
  public void seal() {}

  @Override
  public long distinctCount() {
    return count.sum();
  }

  @Override
  public int slotCount() {
    return table.length + 1;
  }

  @Override
  public int find(LongVector vector, int size, int[] rows, int[] slots) {
    long[] codes = vector.values();
    for (int row = 0; row < size; row++) {
      // The first step moves each row on by one.
      slots[row] = home(codes[row], shift) - 1;
      rows[row] = row;
    }
    for (int undecided = size; undecided > 0; ) {
      step(table, codes, rows, undecided, slots);
      undecided = Positions.dropNegative(rows, undecided);
    }
    int zeroSlot = hasZero.get() ? table.length : MISSING;
    boolean[] nulls = vector.nulls();
    for (int row = 0; row < size; row++) {
      int slot = codes[row] == EMPTY ? zeroSlot : slots[row];
      slots[row] = nulls == null ? slot : slot | -(nulls[row] ? 1 : 0);
      rows[row] = row | (slots[row] >> 31);
    }
    Positions.dropNegative(slots, size);
    return Positions.dropNegative(rows, size);
  }

  /** The code's slot, or its complement if the code is new. */
  private int insert(long code) {
    if (code == EMPTY) {
      return !hasZero.get() && hasZero.compareAndSet(false, true) ? ~table.length : table.length;
    }
    for (int slot = home(code, shift); ; slot = (slot + 1) & (table.length - 1)) {
      long present = table[slot];
      if (present == EMPTY) {
        present = (long) CODES.compareAndExchange(table, slot, EMPTY, code);
      }
      if (present == EMPTY || present == code) {
        return present == EMPTY ? ~slot : slot;
      }
    }
  }

  private static int home(long code, int shift) {
    return (int) (Hashing.mix(code) >>> shift);
  }

  /**
   * Moves rows to their next slot, or to MISSING if it is empty, and strikes out those that are
   * done.
   */
  private static void step(long[] table, long[] codes, int[] rows, int size, int[] slots) {
    for (int index = 0; index < size; index++) {
      int row = rows[index];
      int slot = (slots[row] + 1) & (table.length - 1);
      long present = table[slot];
      int occupied = isNotZero(present);
      slots[row] = slot | (occupied - 1);
      rows[index] = row | ((occupied & isNotZero(present ^ codes[row])) - 1);
    }
  }

  private static int isNotZero(long value) {
    return (int) ((value | -value) >>> 63);
  }
}
