package dev.narrows.executor.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AsciiTest {
  @Test
  void countsContinuationsAsAScalarLoopDoes() {
    byte[] data = new byte[300];
    new Random(3).nextBytes(data);
    for (int start = 0; start < 100; start++) {
      int expected = 0;
      for (int end = start; end < data.length - 64; end++) {
        assertThat(Ascii.countContinuations(data, start, end)).isEqualTo(expected);
        expected += (data[end] & 0xC0) == 0x80 ? 1 : 0;
      }
    }
  }

  @Test
  void stopsAtTheFirstHighByteOrAtTheEnd() {
    byte[] data = new byte[200];
    for (int high = 0; high < data.length; high++) {
      Arrays.fill(data, (byte) 0x7F);
      data[high] = (byte) 0x80;
      for (int end = 5; end <= data.length; end++) {
        assertThat(Ascii.skip(data, 5, end)).isEqualTo(high >= 5 && high < end ? high : end);
      }
    }
  }

  @Test
  void findsWhatJsonEscapes() {
    Random bytes = new Random(2);
    for (int round = 0; round < 5000; round++) {
      byte[] data = new byte[264];
      bytes.nextBytes(data);
      // Few are left, so that some lie several vectors away.
      for (int index = 0; index < data.length; index++) {
        data[index] = isEscaped(data[index]) && bytes.nextInt(10) > 0 ? (byte) 'a' : data[index];
      }
      int start = bytes.nextInt(20);
      int end = bytes.nextInt(start, 200);

      assertThat(Ascii.nextJsonSpecial(data, start, end))
          .isEqualTo(
              IntStream.range(start, end)
                  .filter(index -> isEscaped(data[index]))
                  .findFirst()
                  .orElse(end));
    }
  }

  private static boolean isEscaped(byte value) {
    return value == '"' || value == '\\' || (value >= 0 && value < ' ');
  }
}
