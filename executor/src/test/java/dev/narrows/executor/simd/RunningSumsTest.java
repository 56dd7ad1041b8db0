package dev.narrows.executor.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class RunningSumsTest {
  /** Enough calls that C2 has compiled the kernel before the last. */
  private static final int ROUNDS = 20_000;

  private final SplittableRandom random = new SplittableRandom(1);

  @Test
  void extendsWithWrapAroundAndKeepsTheValuesBefore() {
    for (int round = 0; round < ROUNDS; round++) {
      int count = round % 131;
      int from = random.nextInt(1, 10);
      long addend = random.nextLong();
      int[] differences = random.ints(count + Positions.SLACK).toArray();
      long[] values = random.longs(from + count + Positions.SLACK).toArray();
      long[] expected = Arrays.copyOf(values, from + count);
      for (int index = 0; index < count; index++) {
        expected[from + index] = expected[from + index - 1] + addend + differences[index];
      }
      RunningSums.extend(differences, count, addend, values, from);
      assertThat(Arrays.copyOf(values, from + count)).isEqualTo(expected);
    }
  }
}
