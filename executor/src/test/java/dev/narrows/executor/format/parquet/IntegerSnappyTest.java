package dev.narrows.executor.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.simd.PackedIntegers;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(booleans = {false, true})
class IntegerSnappyTest {
  private static final int START = 5;

  private final SplittableRandom random = new SplittableRandom(3);

  @Parameter private boolean expectsTimestamps;

  @Test
  void undoesTheLibrarysCompression() throws IOException {
    for (int round = 0; round < 1500; round++) {
      byte[] original = numbers(round % 100 == 0 ? 20_000 : random.nextInt(400));
      assertThat(Arrays.mismatch(decompress(compress(original), original.length), original))
          .isEqualTo(-1);
    }
  }

  /** The step is that of whole seconds, milliseconds, microseconds and nanoseconds. */
  @ParameterizedTest
  @ValueSource(longs = {1_000_000_000, 1_000_000, 1000, 1})
  void undoesTheCompressionOfLegacyTimestamps(long step) throws IOException {
    for (int round = 0; round < 300; round++) {
      int count = round % 50 == 0 ? 20_000 : random.nextInt(400);
      int days = 1 << random.nextInt(14);
      ByteBuffer bytes = ByteBuffer.allocate(12 * count).order(ByteOrder.LITTLE_ENDIAN);
      while (bytes.hasRemaining()) {
        bytes.putLong(random.nextLong(Duration.ofDays(1).toNanos() / step) * step);
        bytes.putInt(2_458_850 + random.nextInt(days));
      }
      byte[] original = bytes.array();
      assertThat(Arrays.mismatch(decompress(compress(original), original.length), original))
          .isEqualTo(-1);
    }
  }

  @Test
  void readsCopiesWithFourByteDistances() throws IOException {
    byte[] block = {7, 1 << 2, 'a', 'b', (4 << 2) | 3, 2, 0, 0, 0};
    assertThat(decompress(block, 7)).asString(StandardCharsets.UTF_8).isEqualTo("abababa");
  }

  @Test
  void refusesDamagedBlocks() {
    byte[] original = numbers(300);
    byte[] block = compress(original);
    for (int length = 0; length < block.length; length++) {
      byte[] cut = Arrays.copyOf(block, length);
      assertThatThrownBy(() -> decompress(cut, original.length)).isInstanceOf(IOException.class);
    }
    assertThatThrownBy(() -> decompress(block, original.length - 1))
        .isInstanceOf(IOException.class);
    byte[] copiesFromBeforeTheStart = {5, 0, 'a', 1, 2};
    assertThatThrownBy(() -> decompress(copiesFromBeforeTheStart, 5))
        .isInstanceOf(IOException.class);
  }

  /** Numbers of some size, with runs, and with stretches of a short pattern. */
  private byte[] numbers(int count) {
    ByteBuffer bytes = ByteBuffer.allocate(count * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    int shift = random.nextInt(Long.SIZE);
    long value = 0;
    while (bytes.hasRemaining()) {
      value = random.nextInt(4) == 0 ? value : random.nextLong() >> shift;
      bytes.putLong(value);
    }
    byte[] array = bytes.array();
    int period = 1 + random.nextInt(12);
    for (int index = array.length / 2 + period; index < array.length * 2 / 3; index++) {
      array[index] = array[index - period];
    }
    return array;
  }

  private static byte[] compress(byte[] original) {
    SnappyCompressor compressor = SnappyCompressor.create();
    byte[] block = new byte[compressor.maxCompressedLength(original.length)];
    return Arrays.copyOf(
        block, compressor.compress(original, 0, original.length, block, 0, block.length));
  }

  private byte[] decompress(byte[] block, int size) throws IOException {
    byte[] padded = Arrays.copyOf(block, block.length + PackedIntegers.PADDING);
    byte[] output = new byte[START + size + PackedIntegers.PADDING];
    IntegerSnappy.decompress(
        new PageBytes(padded, 0, block.length), expectsTimestamps, output, START, START + size);
    return Arrays.copyOfRange(output, START, START + size);
  }
}
