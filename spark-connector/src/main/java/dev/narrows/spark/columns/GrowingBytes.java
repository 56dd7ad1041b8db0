package dev.narrows.spark.columns;

import java.util.Arrays;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * One Arrow buffer while it is written. It grows as needed, and is zero wherever nothing was put.
 */
final class GrowingBytes implements BatchAssembler.Source {
  private byte[] bytes = new byte[64];

  static int bytesForBits(int bits) {
    return (bits + Byte.SIZE - 1) >>> 3;
  }

  void setBit(int index) {
    reaching((index >>> 3) + 1)[index >>> 3] |= (byte) (1 << (index & 7));
  }

  void putByte(int index, byte value) {
    reaching(index + 1L)[index] = value;
  }

  void putShort(int index, short value) {
    long offset = (long) index * Short.BYTES;
    Platform.putShort(reaching(offset + Short.BYTES), Platform.BYTE_ARRAY_OFFSET + offset, value);
  }

  void putInt(int index, int value) {
    long offset = (long) index * Integer.BYTES;
    Platform.putInt(reaching(offset + Integer.BYTES), Platform.BYTE_ARRAY_OFFSET + offset, value);
  }

  void putLong(int index, long value) {
    long offset = (long) index * Long.BYTES;
    Platform.putLong(reaching(offset + Long.BYTES), Platform.BYTE_ARRAY_OFFSET + offset, value);
  }

  void putBytes(int offset, UTF8String value) {
    value.writeToMemory(
        reaching((long) offset + value.numBytes()), (long) Platform.BYTE_ARRAY_OFFSET + offset);
  }

  void putBytes(int offset, byte[] source, int start, int length) {
    System.arraycopy(source, start, reaching((long) offset + length), offset, length);
  }

  void invert(int length) {
    byte[] all = reaching(length);
    for (int index = 0; index < length; index++) {
      all[index] = (byte) ~all[index];
    }
  }

  /** Makes the bytes zero again, for the next batch. */
  @Override
  public void moveTo(byte[] target, int offset, int length) {
    int written = Math.min(length, bytes.length);
    System.arraycopy(bytes, 0, target, offset, written);
    Arrays.fill(bytes, 0, written, (byte) 0);
  }

  private byte[] reaching(long end) {
    if (end > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(BatchTooLarge.check(end), 2 * bytes.length));
    }
    return bytes;
  }
}
