package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.packed.Packer;
import java.util.Arrays;

/**
 * The distinct elements of one list at a time, numbered as they come. NULL equals NULL, NaN equals
 * NaN, and the two zeros are equal.
 */
final class ElementSet {
  private static final int EMPTY = -1;

  private final Packer packer;
  private final Hashing hashing;
  private final VectorBuffer buffer;
  private FlatVector keys = new LongVector(new long[0], null);
  private long[] hashes = {};
  private int[] slots = {};
  private int[] members = {};
  private int mask;
  private int size;

  ElementSet(MemoryBudget memory) {
    packer = new Packer(false, memory);
    hashing = new Hashing(memory);
    buffer = new VectorBuffer(memory);
  }

  /** Hashes the elements of a whole batch, to which positions then refer. */
  void open(FlatVector elements, int count) {
    boolean isNested = elements instanceof ListVector || elements instanceof StructVector;
    keys = isNested ? packer.pack(elements, count) : elements;
    hashes = hashing.hash(new Vector[] {keys}, count);
  }

  /** Empties the set, and makes room for so many members. */
  void clear(int most) {
    int capacity = Picks.checkedCount(Long.highestOneBit(most + 1L) * 4);
    slots = buffer.codes(capacity);
    members = buffer.starts(most);
    Arrays.fill(slots, 0, capacity, EMPTY);
    mask = capacity - 1;
    size = 0;
  }

  int size() {
    return size;
  }

  /** Whether the element is new to the set. */
  boolean add(int position) {
    int before = size;
    return numberOf(position) == before;
  }

  void addAll(FlatLists lists, int row) {
    for (int position = lists.start(row); position < lists.end(row); position++) {
      numberOf(position);
    }
  }

  /** The number of the member that equals the element, which is added if there is none. */
  int numberOf(int position) {
    int slot = slotOf(position);
    if (slots[slot] == EMPTY) {
      members[size] = position;
      slots[slot] = size++;
    }
    return slots[slot];
  }

  /** The number of the member that equals the element, which is negative if there is none. */
  int find(int position) {
    return slots[slotOf(position)];
  }

  private int slotOf(int position) {
    long hash = hashes[position];
    int slot = (int) hash & mask;
    while (slots[slot] != EMPTY) {
      int member = members[slots[slot]];
      if (hashes[member] == hash && ValueOrder.same(keys, member, keys, position)) {
        break;
      }
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
