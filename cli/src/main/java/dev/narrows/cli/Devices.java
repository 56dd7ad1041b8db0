package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.narrows.fixtures.progress.StandardStream;
import java.io.File;
import java.io.IOException;
import java.util.function.IntSupplier;

/**
 * What the standard streams lead to.
 *
 * @param screenWidth asks the terminal anew, since its window may have been resized
 */
record Devices(
    boolean inputIsTerminal,
    boolean outputIsTerminal,
    boolean outputIsFile,
    boolean errorIsTerminal,
    IntSupplier screenWidth) {
  private static final int USUAL_WIDTH = 80;

  static final Devices PIPES = new Devices(false, false, false, false, () -> USUAL_WIDTH);

  static Devices ofThisProcess() {
    return new Devices(
        StandardStream.INPUT.isTerminal(),
        StandardStream.OUTPUT.isTerminal(),
        StandardStream.OUTPUT.isFile(),
        StandardStream.ERROR.isTerminal(),
        Devices::askScreenWidth);
  }

  /** JLine takes six times as long to start as this program does. */
  private static int askScreenWidth() {
    try {
      Process stty = new ProcessBuilder("stty", "size").redirectInput(new File("/dev/tty")).start();
      String size = new String(stty.getInputStream().readAllBytes(), UTF_8).strip();
      Integer columns = Ints.tryParse(size.substring(size.indexOf(' ') + 1));
      return columns == null || columns == 0 ? USUAL_WIDTH : columns;
    } catch (IOException _) {
      return USUAL_WIDTH;
    }
  }
}
