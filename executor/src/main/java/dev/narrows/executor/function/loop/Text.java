package dev.narrows.executor.function.loop;

import dev.narrows.executor.simd.Ascii;
import dev.narrows.executor.simd.ByteSearch;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One row's string or binary: a range of a padded array, which a function may narrow in place. */
public final class Text {
  /** The top bit of each byte, which only bytes outside ASCII have. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final int REPLACEMENT_CHARACTER = 0xFFFD;

  private final byte[] data;

  /** Whether all the rows that it shows are known to be ASCII. */
  private final boolean onlyAscii;

  private int start;
  private int end;

  /** Shows each row of a vector through the same object. */
  public static final class Cursor {
    private final int[] starts;
    private final int[] lengths;
    private final boolean @Nullable [] nulls;
    private final Text text;

    public Cursor(BytesVector vector) {
      starts = vector.starts();
      lengths = vector.lengths();
      nulls = vector.nulls();
      text = new Text(vector.data(), vector.onlyAscii());
    }

    public Text at(int row) {
      return text.narrow(starts[row], starts[row] + lengths[row]);
    }

    public @Nullable Text atOrNull(int row) {
      return nulls != null && nulls[row] ? null : at(row);
    }

    public byte[] data() {
      return text.data;
    }
  }

  private Text(byte[] data, boolean onlyAscii) {
    this.data = data;
    this.onlyAscii = onlyAscii;
  }

  public static Text empty() {
    return over(new byte[BytesVector.PADDING]);
  }

  public static Text copyOf(byte[] bytes) {
    return over(Arrays.copyOf(bytes, bytes.length + BytesVector.PADDING)).narrow(0, bytes.length);
  }

  /** An empty range of a padded array. */
  public static Text over(byte[] data) {
    return new Text(data, false);
  }

  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** In bytes. */
  public int length() {
    return end - start;
  }

  /** Becomes this range of the array. */
  public Text narrow(int from, int to) {
    start = from;
    end = to;
    return this;
  }

  /** Where the code point after the one at this offset starts. */
  public int next(int offset) {
    int next = offset + 1;
    while (next < end && isContinuation(data[next])) {
      next++;
    }
    return next;
  }

  /** The code point that starts at this offset, or the replacement character if none does. */
  public int codePointAt(int offset) {
    if (data[offset] >= 0) {
      return data[offset];
    }
    int length = Integer.numberOfLeadingZeros(~data[offset] << 24);
    int codePoint = data[offset] & (0x7F >> length);
    for (int index = 1; index < length; index++) {
      codePoint = (codePoint << 6) | (data[offset + index] & 0x3F);
    }
    boolean valid =
        length > 1
            && next(offset) == offset + length
            && codePoint >= 0x80
            && codePoint <= Character.MAX_CODE_POINT;
    return valid ? codePoint : REPLACEMENT_CHARACTER;
  }

  /** Where the code point before this offset starts. */
  public int previous(int offset) {
    int previous = offset - 1;
    while (previous > start && isContinuation(data[previous])) {
      previous--;
    }
    return previous;
  }

  /** The offset so many code points further on, or the end. */
  public int skip(int from, long count) {
    if (count >= end - from) {
      return end;
    }
    if (onlyAscii) {
      return from + (int) Math.max(0, count);
    }
    int offset = from;
    long remaining = count;
    while (remaining > 0 && offset < end) {
      int step = (int) Math.min(Math.min(remaining, Long.BYTES), end - offset);
      if ((Bytes.word(data, offset, step) & HIGH_BITS) == 0) {
        offset += step;
        remaining -= step;
      } else {
        offset = next(offset);
        remaining--;
      }
    }
    return offset;
  }

  /** The offset so many code points before the end, or the start. */
  public int skipBack(long count) {
    if (count >= length()) {
      return start;
    }
    if (onlyAscii) {
      return end - (int) Math.max(0, count);
    }
    int offset = end;
    for (long remaining = count; remaining > 0 && offset > start; remaining--) {
      offset = previous(offset);
    }
    return offset;
  }

  /** How many code points lie between the start and this offset. */
  public int codePointsBefore(int to) {
    return to - start - (onlyAscii ? 0 : Ascii.countContinuations(data, start, to));
  }

  public int codePoints() {
    return codePointsBefore(end);
  }

  public boolean isAscii() {
    if (onlyAscii) {
      return true;
    }
    long all = 0;
    for (int offset = start; offset < end; offset += Long.BYTES) {
      all |= Bytes.word(data, offset, end - offset);
    }
    return (all & HIGH_BITS) == 0;
  }

  /** The offset of the first occurrence from this offset on, or -1. */
  public int find(Text needle, int from) {
    return ByteSearch.indexOf(data, from, end, needle.data, needle.start, needle.length());
  }

  /** The same, but the end if there is none. An empty delimiter occurs nowhere. */
  public int findDelimiter(Text delimiter, int from) {
    int found = delimiter.length() == 0 ? -1 : find(delimiter, from);
    return found < 0 ? end : found;
  }

  /** Whether it has just these bytes. */
  public boolean is(byte[] bytes) {
    return Arrays.equals(bytes, 0, bytes.length, data, start, end);
  }

  public byte[] toBytes() {
    return Arrays.copyOfRange(data, start, end);
  }

  @Override
  public String toString() {
    return new String(data, start, length(), StandardCharsets.UTF_8);
  }

  private static boolean isContinuation(byte value) {
    return (value & 0xC0) == 0x80;
  }
}
