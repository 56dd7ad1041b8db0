package dev.narrows.executor.profile.report;

import dev.narrows.executor.plan.PlanPrinter;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.Timing;
import dev.narrows.executor.profile.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** What the text and the page both tell. */
public final class Report {
  /**
   * A run that has ended.
   *
   * @param complete false if it failed or was cancelled
   */
  public record Run(QueryProfile profile, Timing timing, boolean complete) {}

  record Total(String name, String value) {}

  private final List<String> notices = new ArrayList<>();
  private final List<Total> totals = new ArrayList<>();
  private final List<Entry> entries;

  private Report(List<Entry> entries) {
    this.entries = entries;
  }

  /** This needs a stack as deep as the plan, and the plan's tables, for the estimates. */
  public static Report of(Query query, String dialect, Run run) {
    Report report = new Report(EntryLister.list(query, run.profile()));
    if (!run.complete()) {
      report.notices.add("The query did not finish. These figures are of the part that ran.");
    }
    dialect.lines().map(PlanPrinter::printable).forEach(report.notices::add);
    report.addTotals(run);
    return report;
  }

  /** Lines to read before any figure. */
  List<String> notices() {
    return notices;
  }

  List<Total> totals() {
    return totals;
  }

  /** By their numbers. */
  List<Entry> entries() {
    return entries;
  }

  /** The entries that took any time, the costliest first. */
  List<Entry> byCost() {
    return entries.stream()
        .filter(entry -> entry.share() > 0)
        .sorted(Comparator.comparingDouble(Entry::share).reversed())
        .toList();
  }

  private void addTotals(Run run) {
    Work work = run.profile().total();
    totals.add(new Total("Elapsed", Units.time(run.timing().elapsedNanos())));
    if (run.timing().queuedNanos() > 0) {
      totals.add(new Total("Queued", Units.time(run.timing().queuedNanos())));
    }
    totals.add(new Total("Worker time", Units.time(work.nanoseconds())));
    totals.add(new Total("Serial time", Units.time(run.timing().serialNanos())));
    totals.add(new Total("Peak memory", Units.bytes(work.peakMemoryBytes())));
    totals.add(new Total("Spilled", Units.bytes(work.spilledBytes())));
    totals.add(new Total("Read from files", Units.bytes(work.bytesRead())));
  }
}
