package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.fixtures.progress.ProgressBar;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HexFormat;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The standard streams and the environment. All text is UTF-8. */
record Terminal(
    InputStream in,
    OutputStream out,
    OutputStream err,
    Map<String, String> environment,
    Devices devices) {
  /** For streams that are taken to be pipes. */
  Terminal(InputStream in, OutputStream out, OutputStream err, Map<String, String> environment) {
    this(in, out, err, environment, Devices.PIPES);
  }

  /** Says that the streams are this process's own. */
  Terminal onOwnDevices() {
    return new Terminal(in, out, err, environment, Devices.ofThisProcess());
  }

  /** Starts a bar on standard error, which draws nothing unless that is a terminal. */
  ProgressBar showProgress(String label, Supplier<OptionalDouble> fraction) {
    return devices.errorIsTerminal() && ProgressBar.canErase(environment)
        ? ProgressBar.start(err, ProgressBar.USUAL_DELAY, label, fraction)
        : ProgressBar.hidden();
  }

  static Writer writerTo(OutputStream out) {
    return new BufferedWriter(new OutputStreamWriter(out, UTF_8));
  }

  void print(String text) throws IOException {
    out.write(text.getBytes(UTF_8));
    out.flush();
  }

  /** For what is not data. */
  void tell(String lines) throws IOException {
    err.write(visibleLines(lines).getBytes(UTF_8));
    err.flush();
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
