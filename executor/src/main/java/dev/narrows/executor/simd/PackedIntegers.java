package dev.narrows.executor.simd;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Integers held as signed little-endian lanes of 1, 2, 4 or 8 bytes, each added to a base. Lanes of
 * eight bytes have the base zero. They lie in a byte array, so that a file's page can be used as
 * is.
 */
public record PackedIntegers(byte[] data, int offset, int width, long base) {
  /** The array goes on this far past the last lane, so that kernels may read 64 rows at a time. */
  public static final int PADDING = 64 * Long.BYTES;

  static final VarHandle SHORTS = view(short[].class);
  static final VarHandle INTS = view(int[].class);
  static final VarHandle LONGS = view(long[].class);

  /** The narrowest lanes that hold every value between the bounds. */
  public static int widthFor(long minimum, long maximum) {
    int bits = Long.SIZE - Long.numberOfLeadingZeros(maximum - minimum);
    return bits <= 8 ? 1 : bits <= 16 ? 2 : bits <= 32 ? 4 : 8;
  }

  /** The base that puts the minimum in the lowest lane value. It may wrap, as sums with it do. */
  public static long baseFor(long minimum, int width) {
    return width == Long.BYTES ? 0 : minimum + (1L << (Byte.SIZE * width - 1));
  }

  public static long paddedBytes(long rows, int width) {
    return rows * width + PADDING;
  }

  /** The same integers, without those before the row. */
  public PackedIntegers from(int row) {
    return new PackedIntegers(data, address(row), width, base);
  }

  /** The first rows, in an array of their own. */
  public PackedIntegers copy(int rows) {
    return new PackedIntegers(
        Arrays.copyOfRange(data, offset, address(rows) + PADDING), 0, width, base);
  }

  /** Where in the array the row's lane starts. */
  public int address(int row) {
    return offset + row * width;
  }

  public long get(int row) {
    return switch (width) {
      case 1 -> base + data[offset + row];
      case 2 -> base + (short) SHORTS.get(data, offset + 2 * row);
      case 4 -> base + (int) INTS.get(data, offset + 4 * row);
      default -> (long) LONGS.get(data, offset + 8 * row);
    };
  }

  public void set(int row, long value) {
    switch (width) {
      case 1 -> data[offset + row] = (byte) (value - base);
      case 2 -> SHORTS.set(data, offset + 2 * row, (short) (value - base));
      case 4 -> INTS.set(data, offset + 4 * row, (int) (value - base));
      default -> setLong(row, value);
    }
  }

  /** For lanes of eight bytes. C2 does not take the switch of {@link #set} out of a loop. */
  public void setLong(int row, long value) {
    LONGS.set(data, offset + 8 * row, value);
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }
}
