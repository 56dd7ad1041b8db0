package dev.narrows.executor.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kernel against the obvious loop, often enough that the compiled form is tested too. */
class PackedKernelsTest {
  private static final int ROUNDS = 6000;
  private static final int ROWS = 1024;
  private static final int CAPACITY = ROWS + Positions.SLACK;

  private final SplittableRandom random = new SplittableRandom(7);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void widensRanges(int width) {
    long[] values = values(width);
    PackedIntegers packed = pack(values, width);
    long[] longs = new long[CAPACITY];
    int[] ints = new int[CAPACITY];
    for (int round = 0; round < ROUNDS; round++) {
      int count = round % 300;
      int from = random.nextInt(ROWS - count + 1);
      Widening.toLongs(packed, from, count, longs);
      Widening.toInts(packed, from, count, 17, ints);
      for (int row = 0; row < count; row++) {
        check(longs[row], values[from + row]);
        check(ints[row], (int) (values[from + row] - 17));
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void findsBounds(int width) {
    long[] values = values(width);
    PackedIntegers packed = pack(values, width);
    long[] scratch = new long[CAPACITY];
    for (int round = 0; round < ROUNDS; round++) {
      int count = 1 + round % 300;
      int from = random.nextInt(ROWS - count + 1);
      LongSummaryStatistics expected =
          Arrays.stream(values, from, from + count).summaryStatistics();
      Narrowing.Bounds bounds = PackedBounds.of(packed, from, count, scratch);
      check(bounds.minimum(), expected.getMin());
      check(bounds.maximum(), expected.getMax());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void spreadsValuesAndFillsNullsWithNeighbors(int width) {
    long[] values = values(width);
    PackedIntegers packed = pack(values, width);
    PackedIntegers spread = pack(values, width);
    for (int round = 0; round < ROUNDS / 4; round++) {
      int rows = 1 + random.nextInt(ROWS);
      int end = rows - random.nextInt(1 + rows / 10);
      double nulls = random.nextDouble() * random.nextDouble() * random.nextDouble();
      long[] present = new long[ROWS / Long.SIZE + 1];
      int count = 0;
      for (int row = 0; row < end; row++) {
        if (row == end - 1 || random.nextDouble() > nulls) {
          present[row / Long.SIZE] |= 1L << row;
          count++;
        }
      }
      Spreading.spread(packed, count, present, rows, spread);
      int next = 0;
      for (int row = 0; row < rows; row++) {
        check(spread.get(row), values[Math.min(next, count - 1)]);
        next += (int) bit(present, row);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void gathersAtAnyDensity(int width) {
    long[] values = values(width);
    PackedIntegers packed = pack(values, width);
    long[] longs = new long[CAPACITY];
    int[] ints = new int[CAPACITY];
    for (int round = 0; round < ROUNDS; round++) {
      double density = random.nextDouble(0.4, 1);
      int[] positions =
          IntStream.range(ROWS - round % 400, ROWS)
              .filter(_ -> random.nextDouble() < density)
              .toArray();
      PackedGather.toLongs(packed, positions, positions.length, longs);
      checkGathered(longs, values, positions);
      if (DenseGather.suits(packed, positions, positions.length)) {
        Arrays.fill(longs, 0);
        DenseGather.toLongs(packed, positions, positions.length, ints, longs);
        checkGathered(longs, values, positions);
        DenseGather.toInts(packed, positions, positions.length, ints);
        for (int row = 0; row < positions.length; row++) {
          check(ints[row], (int) values[positions[row]]);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 8})
  void keepsRanges(int width) {
    long[] values = values(width);
    PackedIntegers packed = pack(values, width);
    for (int round = 0; round < ROUNDS; round++) {
      long first = values[random.nextInt(ROWS)];
      long second = values[random.nextInt(ROWS)];
      long low = Math.min(first, second);
      long high = Math.max(first, second);
      boolean negated = random.nextBoolean();
      long[] before = random.longs(ROWS / 64).toArray();
      long[] mask = before.clone();
      int from = random.nextInt(8);
      int to = from + random.nextInt(9);
      PackedComparison.keepRange(packed, low, high, negated, mask, from, to);
      for (int row = 0; row < ROWS; row++) {
        boolean tested = row >= from * 64 && row < to * 64;
        boolean passes = (values[row] >= low && values[row] <= high) != negated;
        check(bit(mask, row), !tested || passes ? bit(before, row) : 0);
      }
    }
  }

  @Test
  void keepsDifferences() {
    int[] left = random.ints(ROWS, 0, 20).toArray();
    int[] right = random.ints(ROWS, 0, 20).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      int low = random.nextInt(-20, 20);
      int high = random.nextInt(low, 21);
      boolean negated = random.nextBoolean();
      long[] mask = {-1, -1, -1, -1};
      PackedComparison.keepDifference(left, right, low, high, negated, mask, 1, 4);
      for (int row = 0; row < 3 * 64; row++) {
        int difference = left[row] - right[row];
        check(bit(mask, 64 + row), (difference >= low && difference <= high) != negated ? 1 : 0);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void storesNarrowLanes(int width) {
    long[] values = values(width);
    int[] lanes = new int[CAPACITY];
    PackedIntegers packed = pack(values, width);
    Arrays.setAll(lanes, row -> (int) (values[row % ROWS] - packed.base()));
    for (int round = 0; round < ROUNDS; round++) {
      int count = round % 300;
      int from = random.nextInt(ROWS - count + 1);
      Narrowing.store(lanes, count, packed.base(), packed, from);
      for (int row = 0; row < count; row++) {
        check(packed.get(from + row), values[row]);
      }
    }
  }

  @Test
  void findsBounds() {
    for (int round = 0; round < ROUNDS; round++) {
      int count = 1 + round % 150;
      long[] values = random.longs(count + 8).toArray();
      Narrowing.Bounds bounds = Narrowing.bounds(values, count);
      check(bounds.minimum(), Arrays.stream(values, 0, count).min().orElseThrow());
      check(bounds.maximum(), Arrays.stream(values, 0, count).max().orElseThrow());

      boolean[] skipped = new boolean[count];
      LongSummaryStatistics kept = new LongSummaryStatistics();
      for (int row = 0; row < count; row++) {
        skipped[row] = values[row] % 3 == 0;
        if (!skipped[row]) {
          kept.accept(values[row]);
        }
      }
      Narrowing.Bounds ofKept = Narrowing.bounds(values, skipped, count);
      check(ofKept.minimum(), kept.getMin());
      check(ofKept.maximum(), kept.getMax());
    }
  }

  @Test
  void storesLowHalves() {
    long[] values = random.longs(CAPACITY).toArray();
    PackedIntegers halves =
        new PackedIntegers(new byte[(int) PackedIntegers.paddedBytes(ROWS, 4)], 0, 4, 0);
    for (int round = 0; round < 3 * ROUNDS; round++) {
      int count = round % 150;
      Arrays.fill(halves.data(), (byte) 0);
      Narrowing.storeLowHalves(values, count, halves.data());
      for (int row = 0; row < count; row++) {
        check(halves.get(row), (long) (int) values[row]);
      }
    }
  }

  /** Random bits make floats of every kind but zeros and infinities. */
  @Test
  void widensFloats() {
    long[] bits = random.ints(ROWS).asLongStream().toArray();
    bits[1] = Float.floatToIntBits(-0f);
    bits[2] = Float.floatToIntBits(Float.NEGATIVE_INFINITY);
    bits[3] = Float.floatToIntBits(Float.NaN);
    PackedIntegers floats =
        new PackedIntegers(new byte[3 + (int) PackedIntegers.paddedBytes(ROWS, 4)], 3, 4, 0);
    IntStream.range(0, ROWS).forEach(row -> floats.set(row, bits[row]));
    PackedIntegers doubles =
        new PackedIntegers(new byte[(int) PackedIntegers.paddedBytes(ROWS, 8)], 0, 8, 0);
    for (int round = 0; round < 3 * ROUNDS; round++) {
      int count = round % 150;
      int from = random.nextInt(ROWS - count + 1);
      Widening.floatsToDoubles(floats.data(), floats.address(from), count, doubles.data());
      for (int row = 0; row < count; row++) {
        check(
            Double.doubleToLongBits(Double.longBitsToDouble(doubles.get(row))),
            Double.doubleToLongBits(Float.intBitsToFloat((int) bits[from + row])));
      }
    }
  }

  @Test
  void unpacksEveryBitWidth() {
    byte[] data = new byte[4 * ROWS + PackedIntegers.PADDING];
    random.nextBytes(data);
    int[] target = new int[CAPACITY];
    for (int round = 0; round < 3 * ROUNDS; round++) {
      int bits = round % 33;
      int count = random.nextInt(100);
      int offset = random.nextInt(100);
      BitUnpacking.unpack(data, offset, bits, count, target, 3);
      for (int index = 0; index < count; index++) {
        int expected = 0;
        for (int bit = 0; bit < bits; bit++) {
          int position = index * bits + bit;
          expected |= ((data[offset + position / 8] >> (position % 8)) & 1) << bit;
        }
        check(target[3 + index], expected);
      }
    }
  }

  @Test
  void turnsClearBitsIntoFlags() {
    long[] words = random.longs(ROWS / 64 + 1).toArray();
    boolean[] flags = new boolean[CAPACITY];
    for (int round = 0; round < ROUNDS; round++) {
      int count = round % 300;
      int from = random.nextInt(ROWS - count + 1);
      BitUnpacking.clearBitsToFlags(words, from, count, flags);
      for (int row = 0; row < count; row++) {
        check(flags[row] ? 0 : 1, bit(words, from + row));
      }
    }
  }

  @Test
  void looksUpAndChecksCodes() {
    int[] entries = random.ints(CAPACITY).toArray();
    for (int round = 0; round < ROUNDS; round++) {
      int size = 1 + round % 50;
      int count = 1 + random.nextInt(200);
      int[] codes = random.ints(count + Positions.SLACK, 0, size).toArray();
      int[] values = codes.clone();
      Lookup.ints(entries, size, values, count);
      for (int row = 0; row < count; row++) {
        check(values[row], entries[codes[row]]);
      }
      assertThat(Lookup.allBelow(codes, count, size)).isTrue();
      codes[random.nextInt(count)] = random.nextBoolean() ? size : -1;
      assertThat(Lookup.allBelow(codes, count, size)).isFalse();
    }
  }

  /** Values that use the whole of their lanes. */
  private long[] values(int width) {
    long minimum = -5_000_000_000L;
    long span = width == 8 ? -1 : (1L << (8 * width)) - 1;
    long[] values = random.longs(ROWS).map(bits -> minimum + (bits & span)).toArray();
    values[0] = minimum;
    values[1] = minimum + span;
    return values;
  }

  private static PackedIntegers pack(long[] values, int width) {
    byte[] data = new byte[3 + (int) PackedIntegers.paddedBytes(ROWS, width)];
    PackedIntegers packed =
        new PackedIntegers(data, 3, width, PackedIntegers.baseFor(values[0], width));
    for (int row = 0; row < ROWS; row++) {
      packed.set(row, values[row]);
    }
    return packed;
  }

  private static long bit(long[] words, int row) {
    return (words[row / 64] >>> (row % 64)) & 1;
  }

  private static void checkGathered(long[] actual, long[] values, int[] positions) {
    for (int row = 0; row < positions.length; row++) {
      check(actual[row], values[positions[row]]);
    }
  }

  private static void check(int actual, int expected) {
    check(Integer.toUnsignedLong(actual), Integer.toUnsignedLong(expected));
  }

  /** Millions of AssertJ assertions would take too long. */
  private static void check(long actual, long expected) {
    if (actual != expected) {
      assertThat(actual).isEqualTo(expected);
    }
  }
}
