package dev.narrows.executor.format.orc;

import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.plan.SparkRules;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Apache ORC. Its library is loaded only once a file is opened. */
public final class OrcFormat implements FileFormat {
  static final byte[] MAGIC = "ORC".getBytes(StandardCharsets.US_ASCII);

  @Override
  public String name() {
    return "orc";
  }

  @Override
  public List<String> extensions() {
    return List.of(".orc");
  }

  @Override
  public boolean recognizes(ByteSource file) throws IOException {
    return file.startsWith(MAGIC);
  }

  @Override
  public FileContents open(ByteSource file, FileOptions options) throws IOException {
    return new OrcContents(Tail.read(file), null);
  }

  /** Opens a file whose columns give the values that Spark's reader would, or fail. */
  public static FileContents open(ByteSource file, SparkRules rules) throws IOException {
    return new OrcContents(Tail.read(file), rules);
  }
}
