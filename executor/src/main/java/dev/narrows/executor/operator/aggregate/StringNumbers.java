package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct strings of one key, so that a table can group by integers. An entry of a
 * dictionary is looked up once, when a row first has it.
 */
final class StringNumbers {
  private static final int UNSEEN = -1;

  private final GroupKeys strings;
  private final HashedIndex index;
  private final VectorBuffer ofEntries;
  private final VectorBuffer ofRows;
  private final VectorBuffer unseen;
  private final VectorBuffer gathered;
  private @Nullable Dictionary incoming;
  private @Nullable Dictionary outgoing;

  StringNumbers(MemoryBudget memory) {
    strings = new GroupKeys(List.of(PhysicalType.BYTES), memory);
    index = new HashedIndex(1, memory);
    ofEntries = new VectorBuffer(memory);
    ofRows = new VectorBuffer(memory);
    unseen = new VectorBuffer(memory);
    gathered = new VectorBuffer(memory);
  }

  /** The number of each row's string. NULL has one too. Valid until the next call. */
  LongVector of(Vector column, int size) {
    long[] numbers = ofRows.longs(size);
    if (column instanceof DictionaryVector(int[] codes, Dictionary dictionary)) {
      int[] known = numbersOf(dictionary);
      if (!lookUp(known, codes, size, numbers)) {
        numberUnseen(dictionary, codes, size, known);
        lookUp(known, codes, size, numbers);
      }
    } else {
      int[] ids = number(column, size);
      for (int row = 0; row < size; row++) {
        numbers[row] = ids[row];
      }
    }
    // Later rows may bring a few more strings.
    return new LongVector(numbers, null, 0, strings.count() * 5L / 4 + 1);
  }

  /** Bounds that leave room for all of the last dictionary, and for half as many strings again. */
  Bounds likelyBounds() {
    return new Bounds(
        0, Math.max(strings.count() * 3L / 2, incoming == null ? 0 : incoming.size()));
  }

  /** The strings that some numbers stand for. */
  DictionaryVector decode(long[] numbers, int size, VectorBuffer buffer) {
    if (outgoing == null || outgoing.size() < strings.count()) {
      outgoing = new Dictionary(strings.column(0), strings.count());
    }
    int[] codes = buffer.codes(size);
    for (int row = 0; row < size; row++) {
      codes[row] = (int) numbers[row];
    }
    return new DictionaryVector(codes, outgoing);
  }

  private int[] numbersOf(Dictionary dictionary) {
    int[] known = ofEntries.codes(dictionary.size());
    if (dictionary != incoming) {
      Arrays.fill(known, 0, dictionary.size(), UNSEEN);
      incoming = dictionary;
    }
    return known;
  }

  /** False if some row's entry has no number yet. */
  private static boolean lookUp(int[] known, int[] codes, int size, long[] numbers) {
    int signs = 0;
    for (int row = 0; row < size; row++) {
      int number = known[codes[row]];
      numbers[row] = number;
      signs |= number;
    }
    return signs >= 0;
  }

  private void numberUnseen(Dictionary dictionary, int[] codes, int size, int[] numbers) {
    int[] entries = unseen.codes(size);
    int count = 0;
    for (int row = 0; row < size; row++) {
      // Without a branch, each entry is listed once: its first row clears its sign.
      int known = numbers[codes[row]];
      entries[count] = codes[row];
      count += known >>> 31;
      numbers[codes[row]] = known & Integer.MAX_VALUE;
    }
    int[] ids =
        number(dictionary.values().gather(Selection.unordered(entries, count), gathered), count);
    for (int entry = 0; entry < count; entry++) {
      numbers[entries[entry]] = ids[entry];
    }
  }

  private int[] number(Vector column, int size) {
    int[] ids = ofRows.codes(size);
    index.assign(new Vector[] {column}, size, strings, ids);
    return ids;
  }
}
