package dev.narrows.spark.golden;

import dev.narrows.spark.differential.Comparison;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** Counts how many queries were offloaded, and why the others were not. */
public final class Tally {
  private static final int SHOWN_REASONS = 40;

  private final Map<String, Integer> reasons = new HashMap<>();
  private int failing;
  private int succeeding;
  private int offloaded;

  /** A query counts only if none of its operators was left to Spark, and none was run again. */
  public void add(Comparison comparison) {
    if (comparison.sparks().failed()) {
      failing++;
      return;
    }
    succeeding++;
    if (comparison.needsRerun()) {
      reasons.merge(
          "Run again: " + comparison.ours().toString().replaceAll(".*NarrowsFailure: | in .*", ""),
          1,
          Integer::sum);
    } else if (comparison.isOffloadedWhole() && Comparison.usesNarrows(comparison.ours().plan())) {
      offloaded++;
    } else {
      comparison.reasons().forEach(reason -> reasons.merge(reason, 1, Integer::sum));
    }
  }

  public double share() {
    return (double) offloaded / succeeding;
  }

  @Override
  public String toString() {
    return reasons.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .limit(SHOWN_REASONS)
        .map(reason -> "%6d %s%n".formatted(reason.getValue(), reason.getKey()))
        .collect(
            Collectors.joining(
                "",
                "%d queries fail. Of %d that succeed, %d are offloaded whole (%.1f%%)%n"
                    .formatted(failing, succeeding, offloaded, 100 * share()),
                ""));
  }
}
