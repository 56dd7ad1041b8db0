package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * For keys with few possible values, which are integers in a narrow range: each key is one digit of
 * an index into an array of group ids. With no key there is one slot.
 */
final class DirectIndex implements GroupIndex {
  private final MemoryBudget memory;

  private final int[] slots;
  private final int[] newRows;

  /** The values that each key's digit covers. The digit after them stands for NULL. */
  private final Bounds[] digits;

  /** For each slot its group's id plus one, or zero. */
  private int[] table = {};

  private int slotCount;

  DirectIndex(int keyCount, MemoryBudget memory) {
    this.memory = memory;
    slots = memory.newInts(Batch.MAX_ROWS);
    newRows = memory.newInts(Batch.MAX_ROWS);
    digits = new Bounds[keyCount];
    Arrays.fill(digits, Bounds.EMPTY);
  }

  /**
   * Lays out an empty table that suits the batch, and says whether it could. The table also covers
   * the expected bounds if it can, or else those of the last layout.
   */
  boolean layOut(Vector[] keys, int size, List<Bounds> expected, long maxSlots) {
    Bounds[] needed = new Bounds[keys.length];
    for (int key = 0; key < keys.length; key++) {
      needed[key] = neededDigits(keys[key], size);
    }
    Bounds[] generous = new Bounds[keys.length];
    Bounds[] grown = new Bounds[keys.length];
    for (int key = 0; key < keys.length; key++) {
      grown[key] = needed[key].union(digits[key]);
      boolean predictable = keys[key] instanceof LongVector && expected.get(key).width() < maxSlots;
      generous[key] = predictable ? grown[key].union(expected.get(key)) : grown[key];
    }
    return adopt(generous, maxSlots) || adopt(grown, maxSlots);
  }

  /** Forgets the last layout, so that the next one need not cover it. */
  void forgetLayout() {
    Arrays.fill(digits, Bounds.EMPTY);
  }

  @Override
  public boolean assign(Vector[] keys, int size, GroupKeys groups, int[] ids) {
    if (keys.length == 0 && groups.count() == 1) {
      Arrays.fill(ids, 0, size, 0);
      return true;
    }
    Arrays.fill(slots, 0, size, 0);
    for (int key = 0; key < keys.length; key++) {
      if (!appendDigit(key, keys[key], size)) {
        return false;
      }
    }
    if (!lookUp(table, slots, size, ids)) {
      groups.add(keys, newRows, addMissing(table, slots, size, groups.count(), ids, newRows));
    }
    return true;
  }

  @Override
  public void clear() {
    Arrays.fill(table, 0, slotCount, 0);
  }

  private static Bounds neededDigits(Vector vector, int size) {
    if (!(vector instanceof LongVector longs)) {
      return Bounds.ALL;
    }
    return Bounds.of(longs).width() <= Batch.MAX_ROWS
        ? Bounds.of(longs)
        : Bounds.measure(longs, size);
  }

  private boolean adopt(Bounds[] layout, long maxSlots) {
    double count = 1;
    for (Bounds digit : layout) {
      count *= digit.width() + 1.0;
    }
    if (count > maxSlots) {
      return false;
    }
    System.arraycopy(layout, 0, digits, 0, digits.length);
    slotCount = (int) count;
    if (table.length < slotCount) {
      memory.release((long) table.length * Integer.BYTES);
      table = memory.newInts(slotCount);
    }
    return true;
  }

  private boolean appendDigit(int key, Vector vector, int size) {
    Bounds digit = digits[key];
    int radix = (int) digit.width() + 1;
    if (!(vector instanceof LongVector longs)
        || !(digit.contains(Bounds.of(longs)) || digit.contains(Bounds.measure(longs, size)))) {
      return false;
    }
    boolean[] nulls = longs.nulls();
    if (nulls == null) {
      appendValues(longs.values(), digit.minimum(), size, radix, slots);
    } else {
      appendNullableValues(longs.values(), nulls, digit.minimum(), size, radix, slots);
    }
    return true;
  }

  private static void appendValues(long[] values, long base, int size, int radix, int[] slots) {
    for (int row = 0; row < size; row++) {
      slots[row] = slots[row] * radix + (int) (values[row] - base);
    }
  }

  private static void appendNullableValues(
      long[] values, boolean[] nulls, long base, int size, int radix, int[] slots) {
    for (int row = 0; row < size; row++) {
      slots[row] = slots[row] * radix + (nulls[row] ? radix - 1 : (int) (values[row] - base));
    }
  }

  /** True if every row found a group. The others get the id -1. */
  private static boolean lookUp(int[] table, int[] slots, int size, int[] ids) {
    int signs = 0;
    for (int row = 0; row < size; row++) {
      int id = table[slots[row]] - 1;
      ids[row] = id;
      signs |= id;
    }
    return signs >= 0;
  }

  private static int addMissing(
      int[] table, int[] slots, int size, int firstId, int[] ids, int[] newRows) {
    int added = 0;
    for (int row = 0; row < size; row++) {
      if (ids[row] < 0) {
        if (table[slots[row]] == 0) {
          newRows[added++] = row;
          table[slots[row]] = firstId + added;
        }
        ids[row] = table[slots[row]] - 1;
      }
    }
    return added;
  }
}
