package dev.narrows.spark.server;

import dev.narrows.spark.client.ServerAddress;

/** A server that the user runs, and that outlives the application. */
record RemoteServer(ServerAddress address) implements Server {
  @Override
  public ServerAddress start() {
    return address;
  }

  @Override
  public boolean isAlive() {
    return true;
  }

  @Override
  public boolean isOurs() {
    return false;
  }

  @Override
  public void stop() {}
}
