package dev.narrows.executor.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import org.junit.jupiter.api.Test;

class PositionsTest {
  private final Random random = new Random(1);

  @Test
  void listsTheSetBitsOfWords() {
    for (int size = 0; size < 600; size++) {
      long[] words = random.longs(10).map(word -> word & sparseness()).toArray();
      int[] target = new int[2 + size + Positions.SLACK];
      int count = Positions.append(words, size, 100, target, 2);
      int[] expected =
          IntStream.range(0, size)
              .filter(bit -> (words[bit / 64] >>> bit & 1) != 0)
              .map(bit -> bit + 100)
              .toArray();
      assertThat(Arrays.copyOfRange(target, 2, count)).isEqualTo(expected);
    }
  }

  @Test
  void listsTheSetLanesOfAMask() {
    for (int round = 0; round < 200; round++) {
      VectorMask<Integer> mask =
          VectorMask.fromLong(IntVector.SPECIES_PREFERRED, random.nextLong());
      int[] target = new int[1 + 2 * Positions.SLACK];
      int count = Positions.append(mask, 7, target, 1);
      int[] expected =
          IntStream.range(0, mask.length()).filter(mask::laneIsSet).map(lane -> lane + 7).toArray();
      assertThat(Arrays.copyOfRange(target, 1, count)).isEqualTo(expected);
    }
  }

  @Test
  void findsTheFirstPositionPastALimit() {
    for (int size = 0; size < 200; size++) {
      int[] positions = random.ints(size, 0, 100).sorted().toArray();
      int from = random.nextInt(size + 1);
      int limit = random.nextInt(110);
      assertThat(Positions.firstAfter(positions, from, size, limit))
          .isEqualTo(
              IntStream.range(from, size)
                  .filter(index -> positions[index] > limit)
                  .findFirst()
                  .orElse(size));
    }
  }

  @Test
  void fillsWithValuesAStepApart() {
    for (int length = 0; length < 100; length++) {
      int step = length % 3;
      int[] target = new int[3 + length + Positions.SLACK];

      Positions.fill(40, step, length, target, 3);

      assertThat(Arrays.copyOf(target, 3)).containsOnly(0);
      assertThat(Arrays.copyOfRange(target, 3, 3 + length))
          .isEqualTo(IntStream.range(0, length).map(index -> 40 + step * index).toArray());
    }
  }

  private long sparseness() {
    return random.nextBoolean() ? -1L : 3L << random.nextInt(64);
  }
}
