package dev.narrows.spark.server;

import dev.narrows.spark.client.ServerAddress;
import java.io.IOException;

/** A server to connect to. Its {@link Connection} calls it from one thread at a time. */
interface Server {
  /** Where it listens, after starting it if it is ours. */
  ServerAddress start() throws IOException;

  /** False once it is known to have ended. */
  boolean isAlive();

  /** Whether we start it. If not, only a call can tell that it has gone. */
  boolean isOurs();

  /** Ends it, if it is ours. */
  void stop();
}
