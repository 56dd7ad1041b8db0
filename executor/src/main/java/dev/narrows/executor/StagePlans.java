package dev.narrows.executor;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.narrows.executor.plan.Table;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/**
 * The plans that many tasks run, each over inputs of its own. One is compiled for the first task,
 * and again only for a task whose inputs are of quite other sizes.
 */
final class StagePlans {
  /** A plan may hold a Bloom filter of several megabytes. */
  private static final int CAPACITY_BYTES = 32 << 20;

  private static final int LEAST_WEIGHT = CAPACITY_BYTES / 64;
  private static final Duration IDLE_TIME = Duration.ofMinutes(1);

  /** Below this many rows any plan will do. */
  private static final long FEW_ROWS = 4096;

  /** Sizes within a factor of two to this power count as alike. */
  private static final int BITS_PER_SIZE_CLASS = 3;

  /**
   * What a compiled plan depends on.
   *
   * @param firstPlaces where each input's table comes first, since equal reads may have been merged
   */
  private record Key(String stage, List<Integer> sizeClasses, List<Integer> firstPlaces) {}

  private record Compiled(CompiledPlan plan, List<Table> inputs, int bytes) {}

  private final Cache<Key, Compiled> plans =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY_BYTES)
          .weigher((Key _, Compiled plan) -> Math.max(plan.bytes(), LEAST_WEIGHT))
          .expireAfterAccess(IDLE_TIME)
          .build();

  CompiledPlan get(
      String stage, int planBytes, List<Table> inputs, Supplier<CompiledPlan> compiler) {
    Key key =
        new Key(
            stage,
            inputs.stream().map(StagePlans::sizeClass).toList(),
            inputs.stream().map(inputs::indexOf).toList());
    Compiled known = plans.getIfPresent(key);
    if (known != null) {
      return PlanningThread.call(
          () -> known.plan().over(table -> inputs.get(known.inputs().indexOf(table))));
    }
    CompiledPlan plan = compiler.get();
    if (!plan.holdsTheTime() && plan.tables().isEmpty()) {
      plans.put(key, new Compiled(plan, inputs, planBytes));
    }
    return plan;
  }

  private static int sizeClass(Table table) {
    return Math.ceilDiv(
        Long.SIZE - Long.numberOfLeadingZeros(table.rowCount() / FEW_ROWS), BITS_PER_SIZE_CLASS);
  }
}
