package dev.narrows.executor.format.text;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;

/** Builds strings, which lie end to end. */
final class StringsBuilder extends CellBuilder {
  /** A loop is faster than the encoder for fewer characters than this. */
  private static final int SHORT = 24;

  private final CharsetEncoder encoder;
  private final long mostBytesForCharacter;
  private CharBuffer source = CharBuffer.allocate(0);
  private ByteBuffer target = ByteBuffer.allocate(0);
  private int end;

  /** The charset turns the characters into UTF-8. */
  StringsBuilder(Charset charset, MemoryBudget memory) {
    super(memory);
    encoder = charset.newEncoder();
    mostBytesForCharacter = (long) encoder.maxBytesPerChar();
  }

  /** JSON can spell half of a surrogate pair, which UTF-8 cannot hold. */
  @Override
  @SuppressWarnings("ReferenceEquality") // A wrapper is kept for as long as its very array is.
  public boolean add(char[] text, int from, int to) {
    int length = to - from;
    byte[] data = buffer.bytes(end + mostBytesForCharacter * length);
    if (length >= SHORT || !copyAscii(text, from, length, data)) {
      source = source.array() == text ? source : CharBuffer.wrap(text);
      target = target.array() == data ? target : ByteBuffer.wrap(data);
      source.limit(to).position(from);
      if (encoder.reset().encode(source, target.position(end), true).isError()) {
        return false;
      }
      length = target.position() - end;
    }
    place(addRow(), length);
    return true;
  }

  @Override
  public void addNull() {
    place(size(), 0);
    super.addNull();
  }

  @Override
  public void clear() {
    super.clear();
    end = 0;
  }

  @Override
  public FlatVector build() {
    return new BytesVector(
        buffer.bytes(end), buffer.starts(size()), buffer.lengths(size()), nulls());
  }

  private boolean copyAscii(char[] text, int from, int length, byte[] data) {
    int allBits = 0;
    for (int index = 0; index < length; index++) {
      allBits |= text[from + index];
      data[end + index] = (byte) text[from + index];
    }
    return allBits <= Byte.MAX_VALUE;
  }

  private void place(int row, int length) {
    buffer.starts(row + 1)[row] = end;
    buffer.lengths(row + 1)[row] = length;
    end += length;
  }
}
