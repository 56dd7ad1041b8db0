package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;

/** Levenshtein's distance, in code points. */
final class EditDistance {
  private static final int MAX_COMPARED = 16_384;

  private EditDistance() {}

  /** The places have a bit for each position of a target at which an ASCII character stands. */
  @SuppressWarnings("ArrayRecordComponent")
  record Scratch(VectorBuffer buffer, long[] places) {
    static Scratch of(KernelContext context) {
      return new Scratch(new VectorBuffer(context.memory()), new long[0x80]);
    }
  }

  /** The fewest insertions, deletions and substitutions that turn one string into the other. */
  @ScalarFunction("levenshtein(string, string) -> i32")
  static long editDistance(Text source, Text target, Scratch scratch, Failures failures) {
    if (source.skip(source.start(), MAX_COMPARED) < source.end()
        || target.skip(target.start(), MAX_COMPARED) < target.end()) {
      return failures.fail(Failure.TOO_COSTLY);
    }
    if (target.length() > 0 && target.length() <= Long.SIZE && target.isAscii()) {
      return byBits(source, target, scratch.places());
    }
    int[] wanted = scratch.buffer().codes(target.length());
    int[] distances = scratch.buffer().lengths(target.length());
    int count = 0;
    for (int offset = target.start(); offset < target.end(); offset = target.next(offset)) {
      wanted[count] = target.codePointAt(offset);
      distances[count] = ++count;
    }
    int consumed = 0;
    for (int offset = source.start(); offset < source.end(); offset = source.next(offset)) {
      advance(distances, wanted, count, source.codePointAt(offset), consumed++);
    }
    return count == 0 ? consumed : distances[count - 1];
  }

  /**
   * Myers' method (JACM, 1999): neighbouring distances differ by one at most, so two words hold a
   * whole column of them, as its rises and its falls.
   */
  private static long byBits(Text source, Text target, long[] places) {
    for (int index = 0; index < target.length(); index++) {
      places[target.data()[target.start() + index]] |= 1L << index;
    }
    long rises = -1;
    long falls = 0;
    int consumed = 0;
    for (int offset = source.start(); offset < source.end(); offset = source.next(offset)) {
      byte first = source.data()[offset];
      long matches = first < 0 ? 0 : places[first];
      long level = (((matches & rises) + rises) ^ rises) | matches | falls;
      long grown = ((falls | ~(level | rises)) << 1) | 1;
      long shrunk = (rises & level) << 1;
      rises = shrunk | ~(level | grown);
      falls = grown & level;
      consumed++;
    }
    for (int offset = target.start(); offset < target.end(); offset++) {
      places[target.data()[offset]] = 0;
    }
    long used = -1L >>> -target.length();
    return (long) consumed + Long.bitCount(rises & used) - Long.bitCount(falls & used);
  }

  /** Turns the distances to each prefix of the target into those with one more character. */
  private static void advance(
      int[] distances, int[] wanted, int count, int codePoint, int consumed) {
    int diagonal = consumed;
    int left = consumed + 1;
    for (int index = 0; index < count; index++) {
      int above = distances[index];
      int substituted = diagonal + Integer.signum(wanted[index] ^ codePoint);
      left = Math.min(left + 1, Math.min(above + 1, substituted));
      distances[index] = left;
      diagonal = above;
    }
  }
}
