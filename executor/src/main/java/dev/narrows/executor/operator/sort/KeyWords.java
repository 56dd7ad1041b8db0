package dev.narrows.executor.operator.sort;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.operator.store.StoredColumn;
import dev.narrows.executor.operator.store.StoredStrings;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.SortKey;
import java.util.ArrayList;
import java.util.List;

/** A part of the sort keys of stored rows, as one or more words that compare as signed longs. */
sealed interface KeyWords permits PackedWords, StringWords {
  /** Writes the word at the given depth for a range of addresses, at the same indexes. */
  void read(int[] addresses, int from, int to, int depth, long[] words);

  /** Whether rows that tie on this word have another word in this part. */
  boolean continuesAfter(long word);

  /** The parts for these keys, most significant first. */
  static List<KeyWords> of(
      List<SortKey> keys, List<Column> layout, RowStore store, MemoryBudget memory) {
    List<KeyWords> parts = new ArrayList<>();
    List<KeyField> pending = new ArrayList<>();
    for (SortKey key : keys) {
      StoredColumn column = store.column(layout.indexOf(key.column()));
      for (KeyField field : KeyField.of(key, column)) {
        if (pending.stream().mapToInt(KeyField::bits).sum() + field.bits() > Long.SIZE) {
          pack(pending, parts, memory);
        }
        pending.add(field);
      }
      if (column instanceof StoredStrings strings && !strings.repeatsOften()) {
        pack(pending, parts, memory);
        parts.add(new StringWords(strings, key.descending()));
      }
    }
    pack(pending, parts, memory);
    return parts;
  }

  private static void pack(List<KeyField> fields, List<KeyWords> parts, MemoryBudget memory) {
    if (!fields.isEmpty()) {
      parts.add(new PackedWords(List.copyOf(fields), memory));
      fields.clear();
    }
  }
}
