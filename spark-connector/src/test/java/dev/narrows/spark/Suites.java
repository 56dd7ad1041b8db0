package dev.narrows.spark;

import java.nio.file.Path;

/** Where the build has unpacked the resources of Spark's own tests. */
public final class Suites {
  public static final Path FOLDER =
      Path.of(System.getProperty("spark-suites", "target/spark-suites"));

  private Suites() {}
}
