package dev.narrows.server.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PlanningThread;
import dev.narrows.executor.QueryResult;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.error.Tripwire;
import dev.narrows.server.session.SqlEngine;
import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.SqlException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.util.ValueVectorUtility;
import org.apache.arrow.vector.validate.ValidateUtil.ValidateException;

/** Runs what may be nonsense, and fails unless the engine deals with it calmly. */
public final class FuzzedEngine implements AutoCloseable {
  /** No fixture needs a tenth of this. */
  private static final long MEMORY_BYTES = 256 << 20;

  private static final int PATIENCE_SECONDS = 30;

  /** A changed plan may ask for a recursion without an end. It is cancelled after so many steps. */
  private static final int MOST_STEPS = 5000;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final SqlEngine engine;
  private final ExecutorService runner = Executors.newCachedThreadPool(PlanningThread::new);

  public FuzzedEngine(Path tables) {
    engine = new SqlEngine(tables, EngineSettings.forMemory(MEMORY_BYTES).withThreads(1));
  }

  public SqlEngine engine() {
    return engine;
  }

  /** Gives the statement's error, if it has one. */
  public Optional<QueryException> run(String name, Statement statement) {
    long allocatedBefore = THREADS.getTotalThreadAllocatedBytes();
    Optional<QueryException> failure =
        CompletableFuture.supplyAsync(() -> read(statement), runner)
            .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
            .exceptionally(
                crash ->
                    Optional.of(
                        new QueryException(
                            ErrorCode.INTERNAL, "It hangs or crashes: " + crash, crash)))
            .join();
    if (failure.isPresent()
        && Set.of(ErrorCode.INTERNAL, ErrorCode.OUT_OF_MEMORY).contains(failure.get().code())) {
      throw new AssertionError(name + ": " + failure.get().getMessage(), failure.get());
    }
    assertThat(THREADS.getTotalThreadAllocatedBytes() - allocatedBefore)
        .as("the bytes that %s allocates", name)
        .isLessThan(MEMORY_BYTES);
    assertThat(engine.engine().reservedBytes()).as("what %s leaves reserved", name).isZero();
    return failure;
  }

  @Override
  public void close() {
    runner.shutdown();
    engine.close();
  }

  /** A decimal is given as its file has it, even with more digits than its type says. */
  private static void validate(FieldVector column) {
    try {
      ValueVectorUtility.validateFull(column);
    } catch (ValidateException invalid) {
      assertThat(invalid).hasMessageContaining("does not fit in precision");
    }
  }

  private Optional<QueryException> read(Statement statement) {
    AtomicInteger steps = new AtomicInteger();
    Tripwire.BATCH.set(() -> steps.incrementAndGet() > MOST_STEPS);
    try (RootAllocator allocator = new RootAllocator();
        QueryResult result = engine.prepare(statement).execute(allocator)) {
      while (result.next()) {
        result.batch().getFieldVectors().forEach(FuzzedEngine::validate);
      }
      return Optional.empty();
    } catch (QueryException failure) {
      return Optional.of(failure);
    } catch (
        SqlException _) { // A changed footer may have renamed the column that the query asks for.
      return Optional.empty();
    } finally {
      Tripwire.BATCH.set(null);
    }
  }
}
