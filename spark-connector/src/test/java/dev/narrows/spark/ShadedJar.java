package dev.narrows.spark;

import java.net.URI;
import java.nio.file.Path;

/** The jar that users get, from which the tests load the connector. */
public final class ShadedJar {
  private ShadedJar() {}

  public static Path path() {
    String location =
        NarrowsPlugin.class.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(URI.create(location));
  }
}
