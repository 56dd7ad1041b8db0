package dev.narrows.executor.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryArbiter;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.vector.Batch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ExecutionTest {
  private final WorkerPool pool = new WorkerPool(1);
  private final MemoryBudget memory = MemoryBudget.root(1 << 20);
  private final MemoryArbiter arbiter = new MemoryArbiter(memory, 1, false);

  @AfterEach
  void closePool() {
    pool.close();
    assertThat(memory.reserved()).isZero();
  }

  @Test
  void runsDeferredStagesBeforeTheOnesThatFollow() {
    List<Integer> order = new CopyOnWriteArrayList<>();
    Stage deferred =
        new Stage.Deferred(
            () -> List.of(Stage.forEach(2, _ -> order::add), Stage.run(() -> order.add(2))));
    newExecution().start(List.of(deferred, Stage.run(() -> order.add(3)))).join();
    assertThat(order).containsExactly(0, 1, 2, 3);
  }

  @Test
  void blockedAndEndlessQueriesLeaveTheOnlyWorkerToOthers() {
    Execution blocked = newExecution();
    Execution endless = newExecution();
    CompletableFuture<Void> blockedEnd =
        blocked.start(List.of(new Stage.Parallel(1, ForeverBlocked::new)));
    CompletableFuture<Void> endlessEnd =
        endless.start(List.of(new Stage.Parallel(1, _ -> () -> true)));
    newExecution().start(List.of(Stage.forEach(3, _ -> _ -> {}))).join();
    assertThat(blockedEnd).isNotDone();

    blocked.cancel(QueryException.cancelled());
    endless.cancel(QueryException.cancelled());
    assertThatThrownBy(blockedEnd::join).hasMessageContaining("cancelled");
    assertThatThrownBy(endlessEnd::join).hasMessageContaining("cancelled");
  }

  @Test
  void aFailureSkipsLaterStages() {
    AtomicBoolean ran = new AtomicBoolean();
    Stage failing = Stage.forEach(1, worker -> _ -> worker.memory().reserve(2 << 20));
    CompletableFuture<Void> end =
        newExecution().start(List.of(failing, Stage.run(() -> ran.set(true))));
    assertThatThrownBy(end::join).hasMessageContaining("Out of memory");
    assertThat(ran).isFalse();
  }

  private Execution newExecution() {
    return new Execution(pool, arbiter.enqueue(() -> false), Batch.MAX_ROWS, () -> Meter.OFF);
  }

  private static final class ForeverBlocked implements Task {
    ForeverBlocked(Worker worker) {
      worker.memory().reserve(100);
    }

    @Override
    public CompletableFuture<?> blocked() {
      return new CompletableFuture<>();
    }

    @Override
    public boolean step() {
      throw new AssertionError("A blocked task ran");
    }
  }
}
