package dev.narrows.executor.format.parquet;

import dev.narrows.executor.format.parquet.ParquetColumn.Reading;
import dev.narrows.executor.function.loop.TextForms;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.BitUnpacking;
import dev.narrows.executor.simd.PackedIntegers;
import dev.narrows.executor.simd.Widening;
import dev.narrows.executor.type.IntervalValue;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.VectorBuffer;
import java.io.IOException;

/** Reads plain values as integers, or as the bits of doubles. The common types are not copied. */
final class PlainNumbers {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;

  private final Reading reading;
  private final int valueBytes;
  private final boolean highHalf;
  private final VectorBuffer converted;

  /** Of values that may need 128 bits, it reads either the high or the low half. */
  PlainNumbers(ParquetColumn column, boolean highHalf, MemoryBudget memory) {
    this.reading = column.reading();
    this.valueBytes = column.valueBytes();
    this.highHalf = highHalf;
    converted = new VectorBuffer(memory);
  }

  boolean isFloating() {
    return reading == Reading.FLOATING;
  }

  /** The result is valid until the next call, and while the page is. */
  PackedIntegers read(PageBytes page, int count) throws IOException {
    if (reading == Reading.BOOLEAN) {
      return booleans(page, count);
    }
    if (reading == Reading.DECIMAL_BYTES) {
      return decimals(page, count);
    }
    byte[] data = page.data();
    int start = page.take((long) count * valueBytes);
    if (reading == Reading.SIGNED || (valueBytes == Long.BYTES && !highHalf)) {
      return new PackedIntegers(data, start, valueBytes, 0);
    }
    PackedIntegers values = PackedBuilder.allocate(converted, count, Long.BYTES, 0);
    switch (reading) {
      case LEGACY_TIMESTAMP -> legacyTimestamps(data, start, count, values);
      case INTERVAL -> intervals(data, start, count, values);
      case UNSIGNED -> unsigned(data, start, count, highHalf ? 0 : 0xFFFF_FFFFL, values);
      default -> {
        if (valueBytes == Float.BYTES) {
          Widening.floatsToDoubles(data, start, count, values.data());
        } else {
          halfFloats(data, start, count, values);
        }
      }
    }
    return values;
  }

  /** The sums wrap, which undoes the overflow with which Spark writes its latest timestamps. */
  private static void legacyTimestamps(byte[] data, int start, int count, PackedIntegers values) {
    for (int row = 0; row < count; row++) {
      int address = start + row * (Long.BYTES + Integer.BYTES);
      long day = (int) Bytes.word(data, address + Long.BYTES) - JULIAN_DAY_OF_1970;
      values.setLong(row, day * MICROSECONDS_PER_DAY + Bytes.word(data, address) / 1000);
    }
  }

  private void intervals(byte[] data, int start, int count, PackedIntegers values)
      throws IOException {
    for (int row = 0; row < count; row++) {
      int address = start + row * LeafTypes.INTERVAL_BYTES;
      long monthsAndDays = Bytes.word(data, address);
      long milliseconds = Bytes.word(data, address + Long.BYTES) & 0xFFFF_FFFFL;
      IntervalValue interval =
          IntervalValue.of(
              monthsAndDays & 0xFFFF_FFFFL, monthsAndDays >>> 32, 0, milliseconds * 1_000_000);
      if (!interval.fits()) {
        throw new IOException(
            "the interval " + TextForms.formatInterval(interval) + " is too long");
      }
      values.setLong(row, highHalf ? interval.high() : interval.low());
    }
  }

  private static void unsigned(
      byte[] data, int start, int count, long mask, PackedIntegers values) {
    for (int row = 0; row < count; row++) {
      values.setLong(row, Bytes.word(data, start + row * Integer.BYTES) & mask);
    }
  }

  private static void halfFloats(byte[] data, int start, int count, PackedIntegers values) {
    for (int row = 0; row < count; row++) {
      float value = Float.float16ToFloat((short) Bytes.word(data, start + row * Short.BYTES));
      values.setLong(row, Double.doubleToRawLongBits(value));
    }
  }

  private PackedIntegers booleans(PageBytes page, int count) throws IOException {
    byte[] data = page.data();
    int start = page.take(Math.ceilDiv(count, Byte.SIZE));
    PackedIntegers values = PackedBuilder.allocate(converted, count, 1, 0);
    BitUnpacking.toBytes(data, start, count, values.data());
    return values;
  }

  private PackedIntegers decimals(PageBytes page, int count) throws IOException {
    if (count > page.remaining()) {
      throw PageBytes.truncated();
    }
    byte[] data = page.data();
    PackedIntegers values = PackedBuilder.allocate(converted, count, Long.BYTES, 0);
    int significant = highHalf ? valueBytes - Long.BYTES : valueBytes;
    if (significant > 0) {
      int bytes = Math.min(significant, Long.BYTES);
      int start = page.take((long) count * valueBytes) + significant - bytes;
      bigEndian(data, start, valueBytes, bytes, count, values);
      return values;
    }
    for (int row = 0; row < count; row++) {
      int length = valueBytes == 0 ? page.readInt() : valueBytes;
      values.setLong(row, half(data, page.take(length), length));
    }
    return values;
  }

  private static void bigEndian(
      byte[] data, int start, int stride, int bytes, int count, PackedIntegers values) {
    int excess = Long.SIZE - Byte.SIZE * bytes;
    for (int row = 0; row < count; row++) {
      values.setLong(row, Long.reverseBytes(Bytes.word(data, start + row * stride)) >> excess);
    }
  }

  /** One half of a big-endian integer. Any bytes before its last 16 only repeat its sign. */
  private long half(byte[] data, int start, int length) {
    int significant = highHalf ? length - Long.BYTES : length;
    if (significant <= 0) {
      return length == 0 ? 0 : data[start] >> 7;
    }
    int bytes = Math.min(significant, Long.BYTES);
    long word = Long.reverseBytes(Bytes.word(data, start + significant - bytes));
    return word >> (Long.SIZE - Byte.SIZE * bytes);
  }
}
