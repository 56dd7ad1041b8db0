package dev.narrows.spark.report;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the driver hears of one query. It is counted anew whenever more is heard: the tasks of
 * {@code Dataset.rdd} run after its end.
 */
public final class QueryRecord {
  private static final Logger LOG = LoggerFactory.getLogger(QueryRecord.class);

  private final String name;
  private final Tally tally;
  private final Set<String> reruns = new HashSet<>();
  private final List<Runnable> cleanUps = new ArrayList<>();
  private boolean hasPlan;
  private int offloadedOperators;
  private List<String> fallbacks = List.of();
  private @Nullable Verdict verdict;
  private @Nullable Outcome counted;

  QueryRecord(String name, Tally tally) {
    this.name = name;
    this.tally = tally;
  }

  /** What the log calls it. */
  public String name() {
    return name;
  }

  /** The reason names no value. */
  public synchronized void rerun(String reason) {
    if (reruns.add(reason)) {
      recount();
    }
  }

  public synchronized void judge(Verdict part) {
    Verdict worst = verdict == null ? part : verdict.or(part);
    if (worst.equals(verdict)) {
      return;
    }
    verdict = worst;
    recount();
    switch (part.kind()) {
      case VERIFIED -> {}
      case UNVERIFIED ->
          LOG.warn("Narrows leaves {} unverified. {}. {}", name, part.reason(), part.details());
      case DIFFERENT ->
          LOG.error(
              "Narrows differs from Spark in {}, which gets Spark's result. {}. {}",
              name,
              part.reason(),
              part.details());
    }
  }

  public synchronized void whenEnded(Runnable cleanUp) {
    cleanUps.add(cleanUp);
  }

  /** Counts the query, with the reason for each operator that its final plan leaves to Spark. */
  public synchronized void count(int offloadedOperators, List<String> fallbacks) {
    hasPlan = true;
    this.offloadedOperators = offloadedOperators;
    this.fallbacks = fallbacks;
    recount();
  }

  public synchronized void end() {
    if (verdict != null && verdict.kind() == Verdict.Kind.VERIFIED) {
      LOG.info("Narrows has verified {}", name);
    }
    cleanUps.forEach(Runnable::run);
    cleanUps.clear();
  }

  private void recount() {
    Outcome outcome =
        new Outcome(hasPlan, offloadedOperators, fallbacks, Set.copyOf(reruns), verdict);
    tally.replace(counted, outcome);
    counted = outcome;
  }
}
