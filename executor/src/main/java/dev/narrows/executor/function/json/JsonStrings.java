package dev.narrows.executor.function.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.simd.Ascii;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;

/** Between text and JSON's strings. The ranges of those include their quotes. */
public final class JsonStrings {
  /** What may follow a backslash, and in {@link #ESCAPED} what each stands for. */
  static final String ESCAPES = "\"\\bfnrt/";

  private static final String ESCAPED = "\"\\\b\f\n\r\t/";
  private static final int UNICODE_ESCAPE_BYTES = 6;

  private JsonStrings() {}

  public static boolean hasEscapes(byte[] data, int from, int to) {
    return Ascii.nextJsonSpecial(data, from + 1, to) < to - 1;
  }

  /** Whether the string stands for these bytes. */
  static boolean is(byte[] data, int from, int to, byte[] text, int start, int length) {
    if (to - from - 2 < length) {
      return false;
    }
    byte[] decoded = decode(data, from, to);
    return Arrays.equals(decoded, 0, decoded.length, text, start, start + length);
  }

  static byte[] decode(byte[] data, int from, int to) {
    byte[] text = new byte[to - from];
    return Arrays.copyOf(text, decode(data, from, to, text, 0));
  }

  /** Writes the text, which is never longer than the string, and returns where it ends. */
  public static int decode(byte[] data, int from, int to, byte[] target, int offset) {
    int next = offset;
    int position = from + 1;
    while (position < to - 1) {
      if (data[position] != '\\') {
        target[next++] = data[position++];
      } else if (data[position + 1] != 'u') {
        target[next++] = (byte) ESCAPED.charAt(ESCAPES.indexOf(data[position + 1]));
        position += 2;
      } else {
        int codePoint = codePointAt(data, position);
        next = writeUtf8(codePoint, target, next);
        position += UNICODE_ESCAPE_BYTES * Character.charCount(codePoint);
      }
    }
    return next;
  }

  static void encode(byte[] text, int from, int to, TextWriter writer) {
    append('"', writer);
    escape(text, from, to, HexFormat.of(), writer);
    append('"', writer);
  }

  /** Writes what goes between the quotes. The array must be padded. */
  public static void escape(byte[] text, int from, int to, HexFormat digits, TextWriter writer) {
    int position = from;
    while (position < to) {
      int special = Ascii.nextJsonSpecial(text, position, to);
      writer.append(text, position, special);
      if (special < to) {
        int escape = ESCAPED.indexOf(text[special]);
        append('\\', writer);
        if (escape >= 0) {
          append(ESCAPES.charAt(escape), writer);
        } else {
          writer.append("u00" + digits.toHexDigits(text[special]));
        }
      }
      position = special + 1;
    }
  }

  static void append(char ascii, TextWriter writer) {
    int offset = writer.extend(1);
    writer.data()[offset] = (byte) ascii;
  }

  private static int codePointAt(byte[] data, int position) {
    char first = unitAt(data, position);
    if (!Character.isSurrogate(first)) {
      return first;
    }
    int next = position + UNICODE_ESCAPE_BYTES;
    if (data[next] == '\\'
        && data[next + 1] == 'u'
        && Character.isSurrogatePair(first, unitAt(data, next))) {
      return Character.toCodePoint(first, unitAt(data, next));
    }
    throw new QueryException(ErrorCode.INVALID_VALUE, "A JSON string has half of a surrogate pair");
  }

  private static char unitAt(byte[] data, int escape) {
    int unit = 0;
    for (int digit = escape + 2; digit < escape + UNICODE_ESCAPE_BYTES; digit++) {
      unit = unit << 4 | HexFormat.fromHexDigit(data[digit]);
    }
    return (char) unit;
  }

  private static int writeUtf8(int codePoint, byte[] target, int offset) {
    byte[] bytes = Character.toString(codePoint).getBytes(StandardCharsets.UTF_8);
    System.arraycopy(bytes, 0, target, offset, bytes.length);
    return offset + bytes.length;
  }
}
