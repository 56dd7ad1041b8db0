package dev.narrows.executor;

import dev.narrows.executor.profile.report.HtmlReport;
import dev.narrows.executor.profile.report.Report;
import dev.narrows.executor.profile.report.TextReport;

/**
 * What each operator of a run gave and took, for people to read (docs/explain.md). It outlives its
 * result.
 */
public final class Analysis {
  private final Report report;

  Analysis(Report report) {
    this.report = report;
  }

  /** The plan as a tree for a terminal. */
  public String text() {
    return TextReport.write(report);
  }

  /** One page that draws the plan, and needs no other file. It is to be saved as UTF-8. */
  public String html() {
    return HtmlReport.write(report);
  }
}
