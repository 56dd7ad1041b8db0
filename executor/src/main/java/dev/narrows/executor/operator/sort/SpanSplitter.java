package dev.narrows.executor.operator.sort;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntConsumer;

/**
 * Splits a large span into smaller ones on all workers, at words taken from a sample. Rows equal to
 * such a word get a span of their own, so however skewed the keys are, every span makes progress.
 */
final class SpanSplitter {
  private static final int CHUNK_ROWS = 1 << 14;
  private static final int MAX_SPLITTERS = 255;
  private static final int SAMPLES_PER_SPLITTER = 8;

  private final Span span;
  private final Permutation rows;
  private final Permutation spare;
  private final Function<MemoryBudget, List<KeyWords>> keyWords;
  private final MemoryBudget memory;
  private final int chunks;

  /** Ascending, and one short of a power of two. The buckets between and at them alternate. */
  private long[] splitters = {};

  /** For each chunk and bucket, first its number of rows, then where the next of them goes. */
  private final int[][] cursors;

  private final short[] buckets;
  private int[] bucketStarts = {};

  SpanSplitter(
      Span span,
      Permutation rows,
      Permutation spare,
      Function<MemoryBudget, List<KeyWords>> keyWords,
      MemoryBudget parent) {
    this.span = span;
    this.rows = rows;
    this.spare = spare;
    this.keyWords = keyWords;
    memory = parent.child("a sort");
    chunks = Math.ceilDiv(span.size(), CHUNK_ROWS);
    cursors = new int[chunks][];
    memory.reserve((long) span.size() * Short.BYTES);
    buckets = new short[span.size()];
  }

  List<Stage> stages(int targetRows) {
    return List.of(
        Stage.forEach(span.loaded() ? 0 : chunks, this::newLoader),
        Stage.run(() -> chooseSplitters(span.size() / targetRows)),
        Stage.forEach(chunks, _ -> this::classify),
        Stage.run(this::placeBuckets),
        new Stage.Deferred(
            () ->
                isOneBucket()
                    ? List.of()
                    : List.of(
                        Stage.forEach(chunks, _ -> this::scatter),
                        Stage.forEach(chunks, _ -> this::copyBack))),
        Stage.run(memory::close));
  }

  /** The spans, in order, once the stages have run. */
  List<Span> spans(List<KeyWords> parts) {
    List<Span> spans = new ArrayList<>();
    for (int bucket = 0; bucket < bucketStarts.length - 1; bucket++) {
      int from = bucketStarts[bucket];
      int to = bucketStarts[bucket + 1];
      if (from < to) {
        spans.add(
            bucket % 2 == 0
                ? span.slice(from, to)
                : span.tied(from, to, splitters[bucket / 2], parts));
      }
    }
    return spans;
  }

  private IntConsumer newLoader(Worker worker) {
    KeyWords part = keyWords.apply(worker.memory()).get(span.part());
    return chunk -> part.read(rows.addresses(), from(chunk), to(chunk), span.depth(), rows.words());
  }

  private void chooseSplitters(int wanted) {
    splitters = new long[Math.min(Integer.highestOneBit(wanted) * 2 - 1, MAX_SPLITTERS)];
    long[] sample =
        new SplittableRandom(span.from())
            .ints((splitters.length + 1L) * SAMPLES_PER_SPLITTER, span.from(), span.to())
            .mapToLong(row -> rows.words()[row])
            .sorted()
            .toArray();
    Arrays.setAll(splitters, index -> sample[(index + 1) * SAMPLES_PER_SPLITTER]);
  }

  private void classify(int chunk) {
    long[] words = rows.words();
    long[] bounds = splitters;
    int[] counts = memory.newInts(2 * bounds.length + 1);
    for (int row = from(chunk); row < to(chunk); row++) {
      long word = words[row];
      int below = countBelow(bounds, word);
      int bucket = 2 * below + (bounds[Math.min(below, bounds.length - 1)] == word ? 1 : 0);
      buckets[row - span.from()] = (short) bucket;
      counts[bucket]++;
    }
    cursors[chunk] = counts;
  }

  /**
   * How many of the bounds are less than the word. They ascend, and are one short of a power of
   * two.
   */
  static int countBelow(long[] bounds, long word) {
    int below = 0;
    for (int step = (bounds.length + 1) / 2; step > 0; step /= 2) {
      below += step & -isLess(bounds[below + step - 1], word);
    }
    return below;
  }

  /** One or zero, by arithmetic: a branch here would be mispredicted half the time. */
  private static int isLess(long left, long right) {
    long difference = left - right;
    return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >>> 63);
  }

  private void placeBuckets() {
    bucketStarts = new int[2 * splitters.length + 2];
    int next = span.from();
    for (int bucket = 0; bucket < bucketStarts.length - 1; bucket++) {
      bucketStarts[bucket] = next;
      for (int[] chunk : cursors) {
        int count = chunk[bucket];
        chunk[bucket] = next;
        next += count;
      }
    }
    bucketStarts[bucketStarts.length - 1] = next;
  }

  private boolean isOneBucket() {
    return Arrays.stream(bucketStarts)
        .allMatch(start -> start == span.from() || start == span.to());
  }

  private void scatter(int chunk) {
    int[] next = cursors[chunk];
    for (int row = from(chunk); row < to(chunk); row++) {
      int target = next[buckets[row - span.from()]]++;
      spare.words()[target] = rows.words()[row];
      spare.addresses()[target] = rows.addresses()[row];
    }
  }

  private void copyBack(int chunk) {
    spare.copyTo(from(chunk), rows, from(chunk), to(chunk) - from(chunk));
  }

  private int from(int chunk) {
    return span.from() + chunk * CHUNK_ROWS;
  }

  private int to(int chunk) {
    return from(chunk) + Math.min(CHUNK_ROWS, span.to() - from(chunk));
  }
}
