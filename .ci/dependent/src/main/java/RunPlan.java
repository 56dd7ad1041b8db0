import dev.narrows.executor.Engine;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.QueryResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;

/** Prints the rows of a plan. The arguments are the folder of its tables, and its file. */
final class RunPlan {
  public static void main(String[] arguments) throws IOException {
    byte[] plan = Files.readAllBytes(Path.of(arguments[1]));
    try (BufferAllocator allocator = new RootAllocator();
        Engine engine = new Engine(Path.of(arguments[0]), EngineSettings.defaults());
        QueryResult result = engine.prepare(plan).execute(allocator)) {
      while (result.next()) {
        System.out.print(result.batch().contentToTSVString());
      }
    }
  }
}
