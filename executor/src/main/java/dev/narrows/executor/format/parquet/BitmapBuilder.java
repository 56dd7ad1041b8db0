package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.Presence;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.BitUnpacking;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;
import java.util.Arrays;

/** Collects bits: which rows are not NULL, or the values of booleans. */
final class BitmapBuilder {
  private final VectorBuffer buffer;
  private long[] words = {};
  private int size;

  BitmapBuilder(MemoryBudget memory) {
    buffer = new VectorBuffer(memory);
  }

  /** The bits, followed by at least one spare word. */
  long[] words() {
    return words;
  }

  void reset(int capacity) {
    size = 0;
    makeRoom(capacity);
  }

  void makeRoom(int additional) {
    int wordCount = Presence.wordCount(size + additional) + 1;
    words = buffer.longs(wordCount);
    Arrays.fill(words, Presence.wordCount(size), wordCount, 0);
  }

  void append(long[] source, int from, int count) {
    int done = 0;
    if ((from | size) % Long.SIZE == 0) {
      System.arraycopy(source, from / Long.SIZE, words, size / Long.SIZE, count / Long.SIZE);
      done = count & -Long.SIZE;
      size += done;
    }
    for (; done < count; done += Long.SIZE) {
      appendWord(BitUnpacking.bitsAt(source, from + done), count - done);
    }
  }

  void appendRun(boolean bit, int count) {
    int end = size + count;
    // Words past the end are clear, so only ones need writing.
    if (bit && count > 0) {
      appendWord(-1, Math.min(count, Long.SIZE - (size & 63)));
      if (size < end) {
        Arrays.fill(words, size >>> 6, end >>> 6, -1);
        words[end >>> 6] = ~(-1L << end);
      }
    }
    size = end;
  }

  /** Starts again with values of one bit in Parquet's hybrid of repeated and bit-packed runs. */
  void decode(PageBytes runs, int count) throws IOException {
    reset(count);
    while (size < count) {
      long header = runs.readVarint();
      long length = Math.min(header >>> 1, Integer.MAX_VALUE);
      if ((header & 1) == 0) {
        int value = runs.readByte();
        if (value > 1) {
          throw new IOException("a level or a boolean is out of range");
        }
        appendRun(value == 1, (int) Math.min(length, count - size));
      } else {
        int bits = (int) Math.min(length * Byte.SIZE, count - size);
        int start = runs.take(Math.ceilDiv(bits, Byte.SIZE));
        for (int done = 0; done < bits; done += Long.SIZE) {
          appendWord(Bytes.word(runs.data(), start + done / Byte.SIZE), bits - done);
        }
      }
    }
  }

  /** Appends up to 64 low bits. If none is wanted, the word is zero. */
  void appendWord(long word, int wanted) {
    int count = Math.min(wanted, Long.SIZE);
    long bits = word & (-1L >>> -count);
    words[size >>> 6] |= bits << size;
    words[(size >>> 6) + 1] |= bits >>> 1 >>> ~size;
    size += count;
  }
}
