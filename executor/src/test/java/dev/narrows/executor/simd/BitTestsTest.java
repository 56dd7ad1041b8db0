package dev.narrows.executor.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BitTestsTest {
  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void selectsTheOffsetsWhoseBitIsSet(int wordsBeyondRegisters) {
    for (int size = 0; size < 1500; size++) {
      long[] words = random.longs(BitTests.REGISTER_WORDS + wordsBeyondRegisters).toArray();
      BitSet bits = BitSet.valueOf(words);
      int[] offsets = random.ints(size + Positions.SLACK, 0, 64 * words.length).toArray();
      int[] expected = IntStream.range(0, size).filter(row -> bits.get(offsets[row])).toArray();

      int count = BitTests.select(words, offsets, size);

      assertThat(Arrays.copyOf(offsets, count)).isEqualTo(expected);
    }
  }
}
