package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Prefetch;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Hashing;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;

/**
 * For any keys: an open-addressed table of hashes and group ids. Rows are matched by hash first,
 * and then the keys of the whole batch are checked a column at a time.
 */
final class HashedIndex implements GroupIndex {
  private static final int INITIAL_SLOTS = 1 << 8;
  private static final int MAX_SLOTS = 1 << 30;

  /** A table up to this size stays in the cache, so fetching its slots early gains nothing. */
  private static final int CACHED_SLOTS = 1 << 15;

  private final MemoryBudget memory;
  private final Hashing hashing;
  private final KeyMatcher matcher;
  private final VectorBuffer[] flattened;
  private final FlatVector[] flatKeys;
  private final VectorBuffer newRows;
  private final VectorBuffer matchedRows;

  /** The low half of a group's hash above its id plus one, or zero for an empty slot. */
  private long[] slots;

  HashedIndex(int keyCount, MemoryBudget memory) {
    this.memory = memory;
    hashing = new Hashing(memory);
    matcher = new KeyMatcher(memory);
    flattened = VectorBuffer.array(keyCount, memory);
    flatKeys = new FlatVector[keyCount];
    newRows = new VectorBuffer(memory);
    matchedRows = new VectorBuffer(memory);
    slots = memory.newLongs(INITIAL_SLOTS);
  }

  @Override
  public boolean assign(Vector[] keys, int size, GroupKeys groups, int[] ids) {
    makeRoom(groups.count() + size);
    for (int key = 0; key < keys.length; key++) {
      flatKeys[key] = keys[key].flatten(size, flattened[key]);
    }
    long[] hashes = hashing.hash(keys, size);
    if (slots.length > CACHED_SLOTS) {
      Prefetch.slots(slots, hashes, size);
    }
    int[] added = newRows.codes(size);
    int[] matched = matchedRows.codes(size);
    int addedCount = matchHashes(slots, hashes, size, groups.count(), ids, added, matched);
    groups.add(flatKeys, added, addedCount);

    Selection differing =
        matcher.differing(flatKeys, Selection.ascending(matched, size - addedCount), groups, ids);
    for (int index = 0; index < differing.size(); index++) {
      int row = differing.positions()[index];
      ids[row] = findOrAdd(row, (int) hashes[row], groups);
    }
    return true;
  }

  @Override
  public void clear() {
    Arrays.fill(slots, 0);
  }

  /** Gives each row the first group with its hash, or a new one. Returns the number of new ones. */
  private static int matchHashes(
      long[] slots, long[] hashes, int size, int firstId, int[] ids, int[] added, int[] matched) {
    int mask = slots.length - 1;
    int addedCount = 0;
    for (int row = 0; row < size; row++) {
      int hash = (int) hashes[row];
      int slot = hash & mask;
      long entry = slots[slot];
      while (hashOf(entry) != hash && entry != 0) {
        slot = (slot + 1) & mask;
        entry = slots[slot];
      }
      if (entry == 0) {
        ids[row] = firstId + addedCount;
        slots[slot] = entry(hash, firstId + addedCount);
        added[addedCount++] = row;
      } else {
        ids[row] = idOf(entry);
        matched[row - addedCount] = row;
      }
    }
    return addedCount;
  }

  /** The slow way, for the rare row whose hash is also that of another key. */
  private int findOrAdd(int row, int hash, GroupKeys groups) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      if (hashOf(slots[slot]) == hash && hasKeys(idOf(slots[slot]), row, groups)) {
        return idOf(slots[slot]);
      }
    }
    int id = groups.count();
    slots[slot] = entry(hash, id);
    groups.add(flatKeys, new int[] {row}, 1);
    return id;
  }

  private boolean hasKeys(int id, int row, GroupKeys groups) {
    for (int key = 0; key < flatKeys.length; key++) {
      if (!ValueOrder.same(flatKeys[key], row, groups.column(key), id)) {
        return false;
      }
    }
    return true;
  }

  /** Keeps the table at most half full. */
  private void makeRoom(int groupCount) {
    if (groupCount <= slots.length / 2) {
      return;
    }
    if (groupCount > MAX_SLOTS / 2) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "One partition of a grouping is past the limit of 2^29 groups");
    }
    long[] old = slots;
    // While the table is small, fewer moves are worth more than its room.
    boolean skipsSize = groupCount > Batch.MAX_ROWS && groupCount <= CACHED_SLOTS;
    slots = memory.newLongs(Integer.highestOneBit(groupCount - 1) * (skipsSize ? 8 : 4));
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = hashOf(entry) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
    memory.release((long) old.length * Long.BYTES);
  }

  private static long entry(int hash, int id) {
    return ((long) hash << 32) | (id + 1L);
  }

  private static int hashOf(long entry) {
    return (int) (entry >>> 32);
  }

  private static int idOf(long entry) {
    return (int) entry - 1;
  }
}
