package dev.narrows.examples;

import dev.narrows.executor.Narrows;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;

/**
 * Runs a Substrait plan in this JVM, over files and over Arrow rows of its own. The arguments are a
 * folder of tables, a plan, and an Arrow stream that the plan knows as the table {@code mine}.
 */
public final class EmbeddingExample {
  private EmbeddingExample() {}

  public static void main(String[] arguments) throws IOException {
    run(Path.of(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]), System.out);
  }

  static void run(Path tables, Path plan, Path stream, PrintStream out) throws IOException {
    try (BufferAllocator allocator = new RootAllocator();
        Narrows narrows = Narrows.open(tables);
        ArrowReader mine = new ArrowStreamReader(Files.newInputStream(stream), allocator);
        ArrowReader rows = narrows.run(Files.readAllBytes(plan), Map.of("mine", mine), allocator)) {
      while (rows.loadNextBatch()) {
        out.print(rows.getVectorSchemaRoot().contentToTSVString());
      }
    }
  }
}
