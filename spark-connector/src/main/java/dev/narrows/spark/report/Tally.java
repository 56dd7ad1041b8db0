package dev.narrows.spark.report;

import org.jspecify.annotations.Nullable;

/** The sums of the outcomes of queries, in a size that does not grow with their number. */
final class Tally {
  private long queries;
  private long whollyOffloaded;
  private long partlyOffloaded;
  private long rerun;
  private long offloadedOperators;
  private long operators;
  private long verified;
  private final Ranking fallbacks = new Ranking();
  private final Ranking unverified = new Ranking();
  private final Ranking differences = new Ranking();

  /** Counts a query, in place of what was counted for it before. */
  synchronized void replace(@Nullable Outcome before, Outcome now) {
    if (before != null) {
      add(before, -1);
    }
    add(now, 1);
  }

  synchronized CoverageReport report() {
    return new CoverageReport(
        queries,
        whollyOffloaded,
        partlyOffloaded,
        rerun,
        offloadedOperators,
        operators,
        fallbacks.ranked(),
        verified,
        unverified.ranked(),
        differences.ranked());
  }

  private void add(Outcome query, int sign) {
    if (query.hasPlan()) {
      addShares(query, sign);
    }
    query.fallbacks().stream().distinct().forEach(reason -> fallbacks.add(reason, sign));
    query.reruns().forEach(reason -> fallbacks.add("Spark ran it again: " + reason, sign));

    Verdict verdict = query.verdict();
    if (verdict != null) {
      switch (verdict.kind()) {
        case VERIFIED -> verified += sign;
        case UNVERIFIED -> unverified.add(verdict.reason(), sign);
        case DIFFERENT -> differences.add(verdict.reason(), sign);
      }
    }
  }

  private void addShares(Outcome query, int sign) {
    queries += sign;
    if (!query.reruns().isEmpty()) {
      rerun += sign;
    } else if (query.offloadedOperators() > 0 && query.fallbacks().isEmpty()) {
      whollyOffloaded += sign;
    } else if (query.offloadedOperators() > 0) {
      partlyOffloaded += sign;
    }
    offloadedOperators += (long) sign * query.offloadedOperators();
    operators += (long) sign * (query.offloadedOperators() + query.fallbacks().size());
  }
}
