package dev.narrows.executor.function.loop;

import dev.narrows.executor.simd.ByteRanges;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Collects the strings that a function makes for one batch, one after another. */
public final class TextWriter {
  /** The longest string that a function may be asked to make, as in PostgreSQL. */
  public static final int MAX_LENGTH = 1 << 30;

  private final VectorBuffer buffer;
  private final int[] starts;
  private final int[] lengths;
  private byte[] data;
  private int rowStart;
  private int position;

  public TextWriter(VectorBuffer buffer, int size) {
    this.buffer = buffer;
    starts = buffer.starts(size);
    lengths = buffer.lengths(size);
    data = buffer.bytes(0);
  }

  /** Adds so many bytes, and returns their offset in {@link #data}, for the caller to fill. */
  public int extend(int length) {
    if (length > data.length - BytesVector.PADDING - position) {
      data = buffer.bytes((long) position + length);
    }
    position += length;
    return position - length;
  }

  /** The array, which is padded, and which {@link #extend} may replace. */
  public byte[] data() {
    return data;
  }

  public void append(byte[] source, int from, int to) {
    int offset = extend(to - from);
    System.arraycopy(source, from, data, offset, to - from);
  }

  public void append(Text text) {
    int offset = extend(text.length());
    ByteRanges.copy(text.data(), text.start(), data, offset, text.length());
  }

  public void append(String text) {
    append(text.getBytes(StandardCharsets.UTF_8));
  }

  public void append(byte[] bytes) {
    append(bytes, 0, bytes.length);
  }

  public void appendByte(int value) {
    int offset = extend(1);
    data[offset] = (byte) value;
  }

  public void appendCodePoint(int codePoint) {
    if (codePoint < 0x80) {
      appendByte(codePoint);
      return;
    }
    int continuations = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    appendByte((0xFF80 >> continuations) | (codePoint >> (6 * continuations)));
    for (int index = continuations - 1; index >= 0; index--) {
      appendByte(0x80 | ((codePoint >> (6 * index)) & 0x3F));
    }
  }

  /** Takes back the last bytes that {@link #extend} added. */
  public void retract(int length) {
    position -= length;
  }

  /** Takes back all that was appended for this row. */
  public void discardRow() {
    position = rowStart;
  }

  /** How many bytes all rows have so far, which is the offset of the next in {@link #data}. */
  public int position() {
    return position;
  }

  /** Gives this row what was appended since the last. A row that fails must append nothing. */
  public void endRow(int row) {
    starts[row] = rowStart;
    lengths[row] = position - rowStart;
    rowStart = position;
  }

  public BytesVector toVector(boolean @Nullable [] nulls) {
    return new BytesVector(data, starts, lengths, nulls);
  }
}
