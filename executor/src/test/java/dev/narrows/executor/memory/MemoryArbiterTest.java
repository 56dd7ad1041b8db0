package dev.narrows.executor.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MemoryArbiterTest {
  private static final long MEGABYTE = 1 << 20;

  private final MemoryBudget root = MemoryBudget.root(1000 * MEGABYTE);
  private final MemoryArbiter arbiter = new MemoryArbiter(root, 2, false);

  @Test
  void theCacheCostsAQueryNothing() {
    root.child("a cache").reserve(900 * MEGABYTE);
    MemoryShare query = holding(90);
    assertThat(query.admitted()).isDone();
    assertThat(query.mustSpill(90 * MEGABYTE)).isFalse();
  }

  @Test
  void theLargeQuerySpillsFirstAndThenAll() {
    MemoryShare large = holding(600);
    MemoryShare small = holding(50);
    assertThat(large.mustSpill(600 * MEGABYTE)).isFalse();

    small.budget().reserve(100 * MEGABYTE);
    assertThat(large.mustSpill(600 * MEGABYTE)).isTrue();
    assertThat(small.mustSpill(150 * MEGABYTE)).isFalse();

    small.budget().reserve(110 * MEGABYTE);
    assertThat(small.mustSpill(260 * MEGABYTE)).isTrue();
    assertThat(small.mustSpill(MEGABYTE)).as("too little to be worth it").isFalse();
  }

  @Test
  void whatIsKeptLeavesRoomForTheOperatorsAfterIt() {
    MemoryShare query = holding(500);
    assertThat(query.mayKeep(500 * MEGABYTE, 50 * MEGABYTE)).isTrue();
    assertThat(query.mayKeep(500 * MEGABYTE, 150 * MEGABYTE)).isFalse();
  }

  @Test
  void newQueriesWaitInOrderButAShortOneGoesAhead() {
    MemoryShare running = holding(790);
    MemoryShare first = arbiter.enqueue(() -> false);
    MemoryShare cancelled = arbiter.enqueue(() -> false);
    MemoryShare last = arbiter.enqueue(() -> false);
    assertThat(arbiter.enqueue(() -> true).admitted()).isDone();
    assertThat(first.admitted()).isNotDone();

    running.budget().release(90 * MEGABYTE);
    running.reconsider();
    assertThat(first.admitted()).isDone();
    cancelled.close();
    assertThat(last.admitted()).isNotDone();

    first.close();
    assertThat(last.admitted()).isDone();
    assertThat(arbiter.waitingQueries()).isZero();
  }

  @Test
  void queriesThatOnlySeemShortDoNotAllStartAtOnce() {
    MemoryShare running = holding(790);
    List<MemoryShare> seemShort =
        Stream.generate(() -> arbiter.enqueue(() -> true)).limit(40).toList();
    running.close();
    seemShort.stream().filter(share -> share.admitted().isDone()).forEach(MemoryShare::turnOutLong);
    running.reconsider();
    assertThat(arbiter.waitingQueries()).isGreaterThan(20);

    seemShort.forEach(MemoryShare::close);
    assertThat(arbiter.waitingQueries()).isZero();
  }

  @Test
  void nearTheLimitOnlyTheLargestQueryGoesOn() {
    MemoryShare smaller = holding(300);
    MemoryShare larger = holding(300);
    larger.budget().reserve(250 * MEGABYTE);
    CompletableFuture<?> change = lastingWait(smaller);
    assertThat(change).isNotDone();
    assertThat(larger.heldBack()).isNull();

    larger.setPaused(true);
    assertThat(change).isDone();
    assertThat(smaller.heldBack()).isNull();
  }

  @Test
  void aQueryThatStopsBeingTheLargestWakesTheOneThatIs() {
    MemoryShare first = holding(300);
    MemoryShare second = holding(300);
    first.budget().reserve(130 * MEGABYTE);
    second.budget().reserve(140 * MEGABYTE);
    CompletableFuture<?> turnOfFirst = lastingWait(first);

    second.budget().release(20 * MEGABYTE);
    assertThat(lastingWait(second)).isNotDone();

    assertThat(turnOfFirst).isDone();
    assertThat(first.heldBack()).isNull();
  }

  @Test
  void theQueueHasALimit() {
    holding(790);
    for (int count = 0; count < MemoryArbiter.MOST_WAITING; count++) {
      arbiter.enqueue(() -> false);
    }
    assertThatThrownBy(() -> arbiter.enqueue(() -> false))
        .hasMessageContaining("limit of 1,000 queries");
  }

  @Test
  void aSecondWorkerNeedsRoomAndAFirstDoesNot() {
    MemoryShare query = holding(750);
    assertThat(query.addWorker()).isTrue();
    assertThat(query.addWorker()).isFalse();
  }

  @Test
  void aPausedQueryTakesOnNoMoreWorkersThanFit() {
    MemoryShare query = holding(650);
    query.setPaused(true);

    assertThat(query.addWorker()).isTrue();
    assertThat(query.addWorker()).isTrue();
    assertThat(query.addWorker()).isFalse();
  }

  @Test
  void aPausedQueryMakesWayOnlyOnceAnotherIsShort() {
    MemoryShare paused = holding(600);
    paused.setPaused(true);
    MemoryShare other = holding(50);
    assertThat(other.mayKeep(50 * MEGABYTE, 0)).isTrue();
    assertThat(paused.mustMakeWay()).isFalse();

    assertThat(other.mayKeep(50 * MEGABYTE, 400 * MEGABYTE)).isFalse();
    assertThat(paused.mustMakeWay()).isTrue();
  }

  @Test
  void manySmallPausedQueriesCannotHoldUpTheQueueForEver() {
    List<MemoryShare> paused = new ArrayList<>();
    for (int megabytes = 101; megabytes <= 107; megabytes++) {
      paused.add(holding(megabytes));
      paused.getLast().setPaused(true);
    }
    paused.getLast().budget().reserve(10 * MEGABYTE);
    assertThat(arbiter.enqueue(() -> false).admitted()).isNotDone();
    assertThat(paused).filteredOn(MemoryShare::mustMakeWay).containsExactly(paused.getLast());
  }

  /** A wait that is over at once only makes a worker ask again. */
  private static CompletableFuture<?> lastingWait(MemoryShare share) {
    assertThat(share.heldBack()).isNotNull();
    return share.heldBack();
  }

  private MemoryShare holding(long megabytes) {
    MemoryShare share = arbiter.enqueue(() -> false);
    share.budget().reserve(megabytes * MEGABYTE);
    return share;
  }
}
