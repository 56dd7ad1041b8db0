package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;

/** The standard streams and the environment. All text is UTF-8. */
record Terminal(
    InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
  Writer newWriter() {
    return writerTo(out);
  }

  static Writer writerTo(OutputStream out) {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
  }

  void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }

  /** Spells out the characters with which data could move the cursor or reorder a line. */
  static String visible(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int index = 0; index < text.length(); index++) {
      char character = text.charAt(index);
      switch (character) {
        case '\n' -> safe.append("\\n");
        case '\r' -> safe.append("\\r");
        case '\t' -> safe.append("\\t");
        default -> {
          if (Character.isISOControl(character) || changesLayout(character)) {
            safe.append("\\u").append(HexFormat.of().toHexDigits(character));
          } else {
            safe.append(character);
          }
        }
      }
    }
    return safe.toString();
  }

  /** Like {@link #visible}, for text that is meant to have several lines. */
  static String visibleLines(String text) {
    return text.lines().map(Terminal::visible).collect(Collectors.joining("\n", "", "\n"));
  }

  /** Unicode's line and paragraph separators, and its controls of the direction of text. */
  private static boolean changesLayout(char character) {
    return (character >= 0x2028 && character <= 0x202e)
        || (character >= 0x2066 && character <= 0x2069);
  }
}
