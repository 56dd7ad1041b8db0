package dev.narrows.spark.planning;

import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.sql.ExtendedExplainGenerator;
import org.apache.spark.sql.execution.SparkPlan;

/** The part of EXPLAIN that gives the reasons. {@code NarrowsPlugin} registers it. */
public final class FallbackExplanation implements ExtendedExplainGenerator {
  @Override
  public String title() {
    return "left to Spark";
  }

  @Override
  public String generateExtendedInfo(SparkPlan plan) {
    // Spark asks again after each stage, and the answer would mean planning all later ones.
    if (Fallbacks.isUnderWay(plan)) {
      return "";
    }
    List<Fallbacks.Fallback> fallbacks = Fallbacks.of(plan);
    return fallbacks.isEmpty()
        ? "Nothing\n"
        : fallbacks.stream()
            .distinct()
            .map(fallback -> fallback.operator() + ": " + fallback.reason() + "\n")
            .collect(Collectors.joining());
  }
}
