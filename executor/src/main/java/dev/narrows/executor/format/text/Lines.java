package dev.narrows.executor.format.text;

import com.google.common.base.Utf8;
import dev.narrows.executor.simd.Ascii;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;

/** Lines of bytes. One ends with a line feed, a carriage return, or both. */
public final class Lines {
  private Lines() {}

  public static boolean isEnd(byte character) {
    return character == '\n' || character == '\r';
  }

  /** The start of the last line that starts after the first position and by the second, or -1. */
  public static int lastStart(byte[] text, int from, int to) {
    for (int position = to - 1; position >= from; position--) {
      // What follows a carriage return may be the rest of its line end.
      if (text[position] == '\n'
          || (text[position] == '\r' && position + 1 < to && text[position + 1] != '\n')) {
        return position + 1;
      }
    }
    return -1;
  }

  /** The position after so many line ends, or the end of the text. */
  public static int skip(byte[] text, int from, long count) {
    int position = from;
    for (long left = count; left > 0 && position < text.length; position++) {
      boolean continues = position + 1 < text.length && text[position + 1] == '\n';
      if (text[position] == '\n' || (text[position] == '\r' && !continues)) {
        left--;
      }
    }
    return position;
  }

  /** Fails at the first line that is not UTF-8. */
  public static void requireUtf8(byte[] text, int length) {
    int first = Ascii.skip(text, 0, length);
    if (!Utf8.isWellFormed(text, first, length - first)) {
      ByteBuffer bytes = ByteBuffer.wrap(text, 0, length);
      StandardCharsets.UTF_8.newDecoder().decode(bytes, CharBuffer.allocate(length), true);
      throw notUtf8(1 + countEnds(text, bytes.position(), (byte) 0));
    }
  }

  public static MalformedText notUtf8(long line) {
    return new MalformedText(
        line,
        "is not UTF-8. Save the file as UTF-8, or give the option encoding, such as"
            + " 'windows-1252' or 'utf-16'");
  }

  static int countEnds(byte[] text, int length, byte before) {
    int count = 0;
    byte previous = before;
    for (int position = 0; position < length; position++) {
      if (text[position] == '\r' || (text[position] == '\n' && previous != '\r')) {
        count++;
      }
      previous = text[position];
    }
    return count;
  }
}
