package dev.narrows.executor;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.ByteString;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Table;

/** The optimized forms of recent plans, each used only while its tables stay the same. */
final class PlanCache {
  private static final int CAPACITY_BYTES = 8 << 20;

  /** Even a short plan holds on to its tables, so this limits the number of plans too. */
  private static final int LEAST_WEIGHT = CAPACITY_BYTES / 512;

  private static final long PLANNING_BYTES_PER_BYTE = 40;

  private final boolean optimize;
  private final Cache<ByteString, CompiledPlan> plans =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY_BYTES)
          .weigher((ByteString plan, CompiledPlan _) -> Math.max(plan.size(), LEAST_WEIGHT))
          .build();

  PlanCache(boolean optimize) {
    this.optimize = optimize;
  }

  CompiledPlan get(ByteString plan, Catalog catalog, Engine engine, RunSettings run) {
    CompiledPlan cached = plans.getIfPresent(plan);
    if (cached != null && cached.tables().areCurrent(catalog)) {
      return cached;
    }
    CompiledPlan compiled = compile(plan, catalog, engine, run);
    if (!compiled.holdsTheTime()) {
      // A rule may have taken the cancellation for a failure of its own, and left the plan worse.
      Cancellation.check();
      plans.put(plan, compiled);
    }
    return compiled;
  }

  /** Neither looks for the plan nor keeps it, as is right for one that has inputs. */
  CompiledPlan compile(ByteString plan, Catalog catalog, Engine engine, RunSettings run) {
    return engine.plan(
        PLANNING_BYTES_PER_BYTE * plan.size(),
        run,
        () -> CompiledPlan.compile(plan.toByteArray(), catalog, optimize));
  }

  /** Drops the plans that would keep a forgotten table in memory. */
  void forget(Table table) {
    plans.asMap().values().removeIf(plan -> plan.tables().include(table));
  }
}
