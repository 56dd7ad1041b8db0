package dev.narrows.executor.scan;

import dev.narrows.executor.format.IntegerColumn;
import dev.narrows.executor.format.Presence;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;

/** One bit for each row of a slice that is still a candidate. */
final class RowMask {
  static final int BLOCK_WORDS = IntegerColumn.BLOCK_ROWS / Long.SIZE;

  private final VectorBuffer buffer;
  private long[] words = {};
  private int firstRow;
  private int endRow;
  private int wordCount;
  private int remaining;
  private int nextWord;

  /** Whether the candidates are just the last rows, so that the words need not be read. */
  private boolean consecutive;

  RowMask(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  /** Makes these rows the candidates. They begin at a block. */
  void fill(Windows.Window rows) {
    firstRow = rows.firstRow();
    endRow = firstRow + rows.rowCount();
    wordCount = Presence.wordCount(endRow);
    nextWord = firstRow / Long.SIZE;
    words = buffer.longs(wordCount);
    Arrays.fill(words, 0, nextWord, 0);
    Arrays.fill(words, nextWord, wordCount, -1);
    words[wordCount - 1] = -1L >>> -endRow;
    remaining = rows.rowCount();
    consecutive = true;
  }

  /** Whoever clears bits here calls {@link #recount} afterwards. */
  long[] words() {
    return words;
  }

  int wordCount() {
    return wordCount;
  }

  int firstBlock() {
    return firstRow / IntegerColumn.BLOCK_ROWS;
  }

  int endBlock() {
    return Math.ceilDiv(wordCount, BLOCK_WORDS);
  }

  int firstWord(int block) {
    return block * BLOCK_WORDS;
  }

  int endWord(int block) {
    return Math.min(wordCount, firstWord(block + 1));
  }

  boolean hasCandidates(int block) {
    for (int word = firstWord(block); word < endWord(block); word++) {
      if (words[word] != 0) {
        return true;
      }
    }
    return false;
  }

  void clearBlock(int block) {
    Arrays.fill(words, firstWord(block), endWord(block), 0);
  }

  void clear() {
    Arrays.fill(words, 0, wordCount, 0);
    remaining = 0;
  }

  /** Keeps only the rows that are NULL, or only the others. */
  void keepNulls(Presence presence, boolean nulls) {
    long[] present = presence.words();
    if (present != null) {
      long flip = nulls ? -1 : 0;
      for (int word = 0; word < wordCount; word++) {
        words[word] &= present[word] ^ flip;
      }
    } else if (nulls) {
      clear();
    }
  }

  void recount() {
    int count = 0;
    for (int word = 0; word < wordCount; word++) {
      count += Long.bitCount(words[word]);
    }
    remaining = count;
    consecutive = count == endRow - firstRow;
  }

  /** The whole words from the first candidate to the last, of which there must be one. */
  Windows.Window span() {
    int first = 0;
    int end = wordCount;
    while (words[first] == 0) {
      first++;
    }
    while (words[end - 1] == 0) {
      end--;
    }
    return new Windows.Window(
        first * Long.SIZE, Math.min(endRow, end * Long.SIZE) - first * Long.SIZE);
  }

  int remaining() {
    return remaining;
  }

  /** Removes the first candidates, as many as there are up to the limit, and returns them. */
  Selection take(int limit, int[] positions) {
    int count = Math.min(limit, remaining);
    int first = endRow - remaining;
    remaining -= count;
    if (consecutive) {
      return Selection.range(first, count, positions);
    }
    takeBits(count, positions);
    return Selection.ascending(positions, count);
  }

  private void takeBits(int count, int[] positions) {
    int word = nextWord - 1;
    int taken = 0;
    while (taken < count) {
      word++;
      taken = Positions.append(words[word], word * Long.SIZE, positions, taken);
    }
    // The last word may have given too many. Those stay in it for the next call.
    words[word] &= -2L << positions[count - 1];
    nextWord = word;
  }
}
