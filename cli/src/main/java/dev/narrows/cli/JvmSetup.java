package dev.narrows.cli;

import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** What a process does before it runs an engine or a client. Help is faster without it. */
final class JvmSetup {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  /** These warn, with a stack trace, whenever a client goes. A logger must be held to stay set. */
  private static final List<Logger> NETWORK_LOGGERS =
      List.of(Logger.getLogger("io.grpc"), Logger.getLogger("io.netty"));

  private JvmSetup() {}

  static void apply() {
    NETWORK_LOGGERS.forEach(logger -> logger.setLevel(Level.SEVERE));
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      loadVectorModule();
    }
  }

  /** Does what --add-modules would, without the warning that the JVM has no switch for. */
  private static void loadVectorModule() {
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    } catch (ReflectiveOperationException failure) {
      throw new CommandException(
          "Cannot load the module %s from the Java in %s"
              .formatted(VECTOR_MODULE, System.getProperty("java.home")),
          failure);
    }
  }
}
