package dev.narrows.executor.format.csv;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** The text of cells. The parser gets each byte of UTF-8 as a character, which spares decoding. */
final class Cells {
  static final Charset CHARSET = StandardCharsets.ISO_8859_1;

  private Cells() {}

  static char[] encode(String text) {
    return new String(text.getBytes(StandardCharsets.UTF_8), CHARSET).toCharArray();
  }

  static String decode(char[] text, int from, int to) {
    return new String(new String(text, from, to - from).getBytes(CHARSET), StandardCharsets.UTF_8);
  }

  static int skipLeadingSpaces(char[] text, int from, int to) {
    int start = from;
    while (start < to && text[start] == ' ') {
      start++;
    }
    return start;
  }

  static int skipTrailingSpaces(char[] text, int from, int to) {
    int end = to;
    while (end > from && text[end - 1] == ' ') {
      end--;
    }
    return end;
  }
}
