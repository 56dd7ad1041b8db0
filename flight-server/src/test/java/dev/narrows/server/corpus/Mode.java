package dev.narrows.server.corpus;

import dev.narrows.executor.EngineSettings;

/** A way to run a query that must not change its answer. */
enum Mode {
  DEFAULT,
  /** The same engine as {@link #DEFAULT}, which has just cached the query's columns and plan. */
  FROM_THE_CACHE,
  CACHE_OFF,
  OPTIMIZER_OFF,
  TINY_BATCHES,
  ONE_THREAD,
  SPILLING;

  EngineSettings settings() {
    // More threads than a small machine has cores, so that there is always something to merge.
    EngineSettings usual = EngineSettings.forMemory(1L << 30).withThreads(3);
    return switch (this) {
      case DEFAULT, FROM_THE_CACHE -> usual;
      case CACHE_OFF -> usual.withCacheBytes(0);
      case OPTIMIZER_OFF -> usual.withOptimize(false);
      case TINY_BATCHES -> usual.withBatchRows(7);
      case SPILLING -> usual.withSpill(usual.spill().withForced(true).withEncrypted(true));
      case ONE_THREAD -> usual.withThreads(1);
    };
  }
}
