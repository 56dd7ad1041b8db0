package dev.narrows.benchmarks;

import dev.narrows.fixtures.NamedQuery;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;

/**
 * Takes contenders through a suite, one at a time. The answers of DuckDB and of Spark are kept, and
 * the others' first and last passes are checked against them once the pass has ended.
 */
final class SuiteRun implements AutoCloseable {
  private final Suite suite;
  private final int passes;
  private final BufferAllocator allocator;
  private final Measurements measurements = new Measurements();
  private final Map<NamedQuery, CheckedResult> duckDbAnswers = new HashMap<>();
  private final Map<NamedQuery, CheckedResult> sparkAnswers = new HashMap<>();

  SuiteRun(Suite suite, int passes, BufferAllocator allocator) {
    this.suite = suite;
    this.passes = passes;
    this.allocator = allocator;
  }

  Measurements measurements() {
    return measurements;
  }

  void measure(Contender contender, Client client) {
    measure(contender, client, passes);
  }

  void measure(Contender contender, Client client, int ownPasses) {
    boolean trusted = contender.isReference();
    Map<NamedQuery, CheckedResult> rightAnswers = rightAnswersFor(contender);
    for (int pass = 1; pass <= ownPasses; pass++) {
      String title = "%s, pass %s of %s".formatted(contender.title(), pass, ownPasses);
      boolean keep =
          trusted
              ? rightAnswers.isEmpty()
              : !rightAnswers.isEmpty() && (pass == 1 || pass == ownPasses);
      Map<NamedQuery, CheckedResult> answers;
      try (PassLog log = new PassLog(title, suite.queries().size())) {
        answers = runPass(contender, client, keep, pass, log);
      }
      if (trusted) {
        rightAnswers.putAll(answers);
      } else {
        check(contender, pass, answers);
      }
      // So that this pass's garbage is not collected during a timed query.
      System.gc();
    }
    client.peakResidentBytes().ifPresent(bytes -> measurements.addPeakResident(contender, bytes));
  }

  /**
   * Spark keeps fewer digits of a decimal quotient than our SQL does, so its answers hold only in
   * Spark. DuckDB's quotients are doubles, which can stand in for either.
   */
  private Map<NamedQuery, CheckedResult> rightAnswersFor(Contender contender) {
    boolean sparkAnswered = contender == Contender.SPARK || !sparkAnswers.isEmpty();
    return contender.isInSpark() && sparkAnswered ? sparkAnswers : duckDbAnswers;
  }

  private Map<NamedQuery, CheckedResult> runPass(
      Contender contender, Client client, boolean checked, int pass, PassLog log) {
    Map<NamedQuery, CheckedResult> answers = new LinkedHashMap<>();
    for (NamedQuery query : suite.queries()) {
      if (measurements.hasFault(contender, query)) {
        log.skip();
        continue;
      }
      // A digest is made while the rows arrive, so it slows the same pass of every contender.
      boolean large = suite.largeResults().contains(query);
      boolean keep = checked && (!large || pass == 1);
      CheckedResult answer =
          large ? new ResultDigest(query.sql()) : new KeptResult(query.sql(), allocator);
      try {
        long start = System.nanoTime();
        client.run(query.sql(), keep ? answer : _ -> {});
        double milliseconds = client.ownMilliseconds().orElse((System.nanoTime() - start) / 1e6);
        measurements.addTime(contender, query, milliseconds);
        log.add(query.name() + "=" + Math.round(milliseconds));
        if (keep) {
          answers.put(query, answer);
        }
      } catch (IOException | SQLException exception) {
        answer.close();
        measurements.addFault(contender, query, "failed: " + exception.getMessage());
        log.add(query.name() + "=FAILED");
      }
    }
    return answers;
  }

  private void check(Contender contender, int pass, Map<NamedQuery, CheckedResult> answers) {
    answers.forEach(
        (query, answer) -> {
          try (answer) {
            CheckedResult right = rightAnswersFor(contender).get(query);
            // Without one, the peer's failure is already among the faults.
            if (right != null) {
              right
                  .difference(answer)
                  .map(difference -> "wrong in pass %s: %s".formatted(pass, difference))
                  .ifPresentOrElse(
                      fault -> measurements.addFault(contender, query, fault),
                      measurements::addAgreement);
            }
          }
        });
  }

  @Override
  public void close() {
    duckDbAnswers.values().forEach(CheckedResult::close);
    sparkAnswers.values().forEach(CheckedResult::close);
  }
}
