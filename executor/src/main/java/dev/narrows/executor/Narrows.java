package dev.narrows.executor;

import static com.google.common.base.Preconditions.checkArgument;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.input.ArrowRows;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.listing.DataSources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Narrows inside your own program: a Substrait plan goes in, and an Arrow reader comes out. One
 * instance serves any number of threads, which share its workers, its memory limit and its caches.
 *
 * {@snippet :
 * try (Narrows narrows = Narrows.open(Path.of("data"));
 *     ArrowReader rows = narrows.run(plan, allocator)) {
 *   while (rows.loadNextBatch()) {
 *     System.out.print(rows.getVectorSchemaRoot().contentToTSVString());
 *   }
 * }
 * }
 *
 * <p>Whatever goes wrong with a query is a {@link QueryException}, and fails that query alone.
 */
public final class Narrows implements AutoCloseable {
  private final Engine engine;

  private Narrows(Engine engine) {
    this.engine = engine;
  }

  /** Plans read no files, only the readers that are given with them. */
  public static Narrows open() {
    return open(DataSources.NONE, EngineSettings.defaults());
  }

  /** Each file of data or folder in the directory is a table. Plans read nothing outside it. */
  public static Narrows open(Path dataDirectory) {
    return open(DataSources.of(dataDirectory), EngineSettings.defaults());
  }

  /** With a choice of what plans may read, and of threads, memory, cache and spilling. */
  public static Narrows open(DataSources sources, EngineSettings settings) {
    return new Narrows(new Engine(sources, settings));
  }

  /**
   * Starts a plan over files.
   *
   * @param plan binary or JSON Substrait. {@link PlanParameters} gives its parameters their values.
   * @param allocator holds the result's batches
   * @return the rows. The query pauses while they are not read, and stops when this is closed.
   */
  public ArrowReader run(byte[] plan, BufferAllocator allocator) throws IOException {
    return run(plan, Map.of(), allocator);
  }

  /**
   * Starts a plan that may also read rows of your own.
   *
   * @param tables by the names that the plan gives them, in any letter case; they hide files of the
   *     same names. Each is read to its end before the plan starts, and is left open. The copies
   *     count against the memory limit, and spill, until the result is closed.
   * @throws IOException if one of those readers throws it
   */
  public ArrowReader run(
      byte[] plan, Map<String, ? extends ArrowReader> tables, BufferAllocator allocator)
      throws IOException {
    Map<String, InputTable> copies = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Runnable release = () -> copies.values().forEach(InputTable::close);
    try {
      for (String name : tables.keySet()) {
        checkArgument(!copies.containsKey(name), "Two tables are named %s", name);
        copies.put(name, copy(name, Objects.requireNonNull(tables.get(name))));
      }
      Snapshot files = engine.snapshot();
      Snapshot snapshot =
          engine.snapshot(
              name -> {
                InputTable own = copies.get(String.join(".", name));
                return own != null ? own : files.table(name);
              });
      return new ResultReader(snapshot.prepareForNow(plan).execute(allocator), release, allocator);
    } catch (IOException | RuntimeException | Error failure) {
      release.run();
      throw failure;
    }
  }

  /** Cancels the queries that are still running. Their readers still have to be closed. */
  @Override
  public void close() {
    engine.close();
  }

  private InputTable copy(String name, ArrowReader reader) throws IOException {
    try {
      return engine.store(
          name, ArrowRows.of(reader.getVectorSchemaRoot(), reader, () -> loadNext(reader)));
    } catch (UncheckedIOException failure) {
      throw failure.getCause();
    }
  }

  private static boolean loadNext(ArrowReader reader) {
    try {
      return reader.loadNextBatch();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
