package dev.narrows.benchmarks;

import dev.narrows.fixtures.progress.Progress;
import dev.narrows.fixtures.progress.ProgressBar;

/**
 * The line on standard error that tells of one pass over the queries. In a log it grows query by
 * query. A terminal has a bar in its place until the pass ends.
 */
final class PassLog implements AutoCloseable {
  private final boolean hasBar = ProgressBar.fitsStandardError();
  private final Progress progress = new Progress();
  private final StringBuilder unwritten = new StringBuilder();
  private final ProgressBar bar;

  PassLog(String title, int queryCount) {
    progress.expect(queryCount);
    bar = ProgressBar.onStandardError(title, progress::fraction);
    write(title + ":");
  }

  /** Tells what came of one query. */
  void add(String outcome) {
    progress.advance(1);
    write(" " + outcome);
  }

  void skip() {
    progress.advance(1);
  }

  private void write(String text) {
    if (hasBar) {
      unwritten.append(text);
    } else {
      System.err.print(text);
    }
  }

  @Override
  public void close() {
    bar.close();
    System.err.println(unwritten);
  }
}
