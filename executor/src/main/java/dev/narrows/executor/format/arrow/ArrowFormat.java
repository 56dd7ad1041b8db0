package dev.narrows.executor.format.arrow;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.plan.FileOptions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Finds the schema and the batches of an Arrow file, which is also Feather 2, or of a stream. */
public final class ArrowFormat implements FileFormat {
  private static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);
  private static final byte[] FEATHER_1 = "FEA1".getBytes(StandardCharsets.US_ASCII);

  @Override
  public String name() {
    return "arrow";
  }

  @Override
  public List<String> extensions() {
    return List.of(".arrow", ".arrows", ".feather", ".ipc");
  }

  @Override
  public boolean recognizes(ByteSource file) throws IOException {
    return file.startsWith(MAGIC);
  }

  @Override
  public FileContents open(ByteSource file, FileOptions options) throws IOException {
    if (file.startsWith(FEATHER_1)) {
      throw QueryException.unsupported("Version 1 of Feather");
    }
    try {
      Messages messages = new Messages(file);
      if (recognizes(file)) {
        messages.readByFooter(file.size() - MAGIC.length, MAGIC);
      } else {
        messages.readStream();
      }
      return new ArrowContents(messages.columns(), messages.batches());
    } catch (QueryException failure) {
      throw failure;
    } catch (RuntimeException failure) {
      // Flatbuffers check nothing, and so fail in many ways.
      throw new IOException("its Arrow metadata is damaged", failure);
    }
  }
}
