package dev.narrows.server.session;

import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/**
 * A statement that is running, or has run.
 *
 * @param statement its first characters, with their literals
 * @param errorCode empty unless it has failed or was cancelled, as the error is
 */
public record QuerySummary(
    long id,
    String user,
    String statement,
    State state,
    Instant start,
    Duration elapsed,
    long rows,
    double progress,
    String errorCode,
    String error) {
  public enum State {
    RUNNING,
    FINISHED,
    FAILED,
    CANCELLED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
