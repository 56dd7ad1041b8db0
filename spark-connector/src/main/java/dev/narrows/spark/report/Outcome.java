package dev.narrows.spark.report;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one query.
 *
 * @param hasPlan false until its end is announced, as that of {@code rdd} in PySpark never is
 * @param fallbacks for each operator that was left to Spark, the reason
 * @param reruns why Spark ran again what had been offloaded
 * @param verdict null unless the query was verified, or would have been
 */
record Outcome(
    boolean hasPlan,
    int offloadedOperators,
    List<String> fallbacks,
    Set<String> reruns,
    @Nullable Verdict verdict) {}
