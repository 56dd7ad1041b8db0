package dev.narrows.executor.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.simd.Positions;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeltaIntegersTest {
  private final SplittableRandom random = new SplittableRandom(5);

  /** The blocks of parquet-java and of DuckDB, and miniblocks that take several pieces. */
  @ParameterizedTest
  @CsvSource({"128, 4", "2048, 8", "1280, 2"})
  void readsWhatParquetJavaWritesAtEveryWidth(int blockSize, int miniblocks) throws IOException {
    for (int bits = 0; bits <= Long.SIZE; bits++) {
      long[] expected = valuesWithDeltasOf(bits, 1 + random.nextInt(3 * blockSize));
      byte[] encoded = encode(expected, blockSize, miniblocks);
      PageBytes page =
          new PageBytes(
              Arrays.copyOf(encoded, encoded.length + PackedIntegers.PADDING), 0, encoded.length);
      long[] values = new long[expected.length + Positions.SLACK];

      DeltaIntegers.decode(page, expected.length, values);

      assertThat(Arrays.copyOf(values, expected.length)).as("%d bits", bits).isEqualTo(expected);
      assertThat(page.remaining()).isZero();
    }
  }

  private long[] valuesWithDeltasOf(int bits, int count) {
    long mask = bits == 0 ? 0 : -1L >>> -bits;
    long leastDelta = random.nextInt();
    long[] values = random.longs(count).map(delta -> leastDelta + (delta & mask)).toArray();
    Arrays.parallelPrefix(values, Long::sum);
    return values;
  }

  private static byte[] encode(long[] values, int blockSize, int miniblocks) throws IOException {
    try (var writer =
        new DeltaBinaryPackingValuesWriterForLong(
            blockSize, miniblocks, 1024, 1 << 20, new HeapByteBufferAllocator())) {
      Arrays.stream(values).forEach(writer::writeLong);
      return writer.getBytes().toInputStream().readAllBytes();
    }
  }
}
