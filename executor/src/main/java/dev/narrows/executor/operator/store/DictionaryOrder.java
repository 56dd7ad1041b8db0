package dev.narrows.executor.operator.store;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.Dictionary;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The place of each entry of a dictionary among its distinct strings. A NULL has zero. */
public record DictionaryOrder(long[] ranks, int highest) {
  static DictionaryOrder of(Dictionary dictionary, MemoryBudget memory) {
    BytesVector entries = (BytesVector) dictionary.values();
    Comparator<Integer> byValue = (left, right) -> Bytes.compare(entries, left, entries, right);
    List<Integer> sorted =
        IntStream.range(0, dictionary.size())
            .filter(code -> !entries.isNull(code))
            .boxed()
            .sorted(byValue)
            .toList();
    long[] ranks = memory.newLongs(dictionary.size());
    int rank = 0;
    for (int index = 1; index < sorted.size(); index++) {
      rank += byValue.compare(sorted.get(index - 1), sorted.get(index)) == 0 ? 0 : 1;
      ranks[sorted.get(index)] = rank;
    }
    return new DictionaryOrder(ranks, rank);
  }
}
