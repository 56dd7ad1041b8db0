package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Collectors;

/** Spells out the control characters in CSV or JSON that goes to a screen. */
final class VisibleOutput extends ByteArrayOutputStream {
  private final OutputStream screen;

  VisibleOutput(OutputStream screen) {
    this.screen = screen;
  }

  /** Printers flush after whole lines, so no character is split. */
  @Override
  public void flush() throws IOException {
    String text =
        Splitter.on('\n')
            .splitToStream(toString(UTF_8))
            .map(Terminal::visible)
            .collect(Collectors.joining("\n"));
    reset();
    screen.write(text.getBytes(UTF_8));
    screen.flush();
  }
}
