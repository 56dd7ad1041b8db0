package dev.narrows.spark.report;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts reasons, of which it keeps only so many apart. */
final class Ranking {
  private static final int MOST_REASONS = 1000;
  private static final int MOST_CHARACTERS = 300;
  private static final String OTHERS = "Other reasons";

  private final Map<String, Long> counts = new HashMap<>();

  void add(String reason, long change) {
    String kept = reason.substring(0, Math.min(reason.length(), MOST_CHARACTERS));
    boolean hasRoom = counts.containsKey(kept) || (change > 0 && counts.size() < MOST_REASONS);
    counts.merge(hasRoom ? kept : OTHERS, change, Long::sum);
  }

  /** The commonest first. */
  List<CoverageReport.Reason> ranked() {
    return counts.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .map(entry -> new CoverageReport.Reason(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparingLong(CoverageReport.Reason::queries)
                .reversed()
                .thenComparing(CoverageReport.Reason::text))
        .toList();
  }
}
