package dev.narrows.spark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What an application's queries have come to so far. Its text is the report as it is logged.
 *
 * @param whollyOffloaded the queries of which nothing was left to Spark, or run again by it
 * @param offloadedOperators like the next, those of the final plans
 * @param fallbacks why operators stayed in Spark, and why Spark ran some again
 */
public record CoverageReport(
    long queries,
    long whollyOffloaded,
    long partlyOffloaded,
    long rerun,
    long offloadedOperators,
    long operators,
    List<Reason> fallbacks,
    long verified,
    List<Reason> unverified,
    List<Reason> differences) {

  /** A reason, and how many queries it held for. */
  public record Reason(String text, long queries) {}

  @Override
  public String toString() {
    List<String> lines = new ArrayList<>();
    lines.add("Narrows coverage");
    lines.add("Queries: " + queries);
    lines.add("  offloaded whole: " + share(whollyOffloaded, queries));
    lines.add("  offloaded in part: " + share(partlyOffloaded, queries));
    lines.add("  run again by Spark, whole or in part: " + share(rerun, queries));
    lines.add(
        "  left to Spark: " + share(queries - whollyOffloaded - partlyOffloaded - rerun, queries));
    lines.add("Operators: " + operators);
    lines.add("  offloaded: " + share(offloadedOperators, operators));
    if (!fallbacks.isEmpty()) {
      lines.add("Reasons for fallback, with the number of queries:");
      list(fallbacks, lines);
    }
    if (verified > 0 || !unverified.isEmpty() || !differences.isEmpty()) {
      lines.add("Verified: " + verified);
      lines.add("Unverified: " + total(unverified));
      list(unverified, lines);
      lines.add("Different: " + total(differences));
      list(differences, lines);
    }
    return String.join("\n", lines) + "\n";
  }

  private static String share(long part, long all) {
    return all == 0 ? "0" : String.format(Locale.ROOT, "%d (%.1f%%)", part, 100.0 * part / all);
  }

  private static long total(List<Reason> reasons) {
    return reasons.stream().mapToLong(Reason::queries).sum();
  }

  private static void list(List<Reason> reasons, List<String> lines) {
    reasons.forEach(
        reason -> lines.add(String.format(Locale.ROOT, "%8d  %s", reason.queries, reason.text)));
  }
}
