package dev.narrows.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** Runs the command on the process's own streams and environment. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    // Not System.out, which hides a full disk and a closed pipe.
    Terminal terminal =
        new Terminal(
            System.in, new FileOutputStream(FileDescriptor.out), System.err, System.getenv());
    int status = NarrowsCommand.run(terminal.onOwnDevices(), arguments);
    // System.exit first searches every jar for a logger, which would be a fifth of the help's time.
    if (status != 0 || Thread.activeCount() > 1) {
      System.exit(status);
    }
  }
}
