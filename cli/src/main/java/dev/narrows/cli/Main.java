package dev.narrows.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Sets the JVM up, and runs the command. */
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  /** These warn, with a stack trace, whenever a client goes. A logger must be held to stay set. */
  private static final List<Logger> NETWORK_LOGGERS =
      List.of(Logger.getLogger("io.grpc"), Logger.getLogger("io.netty"));

  private Main() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    setUp();
    // Not System.out, which hides a full disk and a closed pipe.
    Terminal terminal =
        new Terminal(
            System.in, new FileOutputStream(FileDescriptor.out), System.err, System.getenv());
    System.exit(NarrowsCommand.run(terminal.onOwnDevices(), arguments));
  }

  static void setUp() throws ReflectiveOperationException {
    NETWORK_LOGGERS.forEach(logger -> logger.setLevel(Level.SEVERE));
    loadVectorModule();
  }

  /** Does what --add-modules would, without the warning that the JVM has no switch for. */
  private static void loadVectorModule() throws ReflectiveOperationException {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    }
  }
}
