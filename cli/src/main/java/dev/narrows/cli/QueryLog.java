package dev.narrows.cli;

import com.google.common.util.concurrent.MoreExecutors;
import dev.narrows.server.session.QuerySummary;
import dev.narrows.translator.sql.Redaction;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Writes a line for each query, without its literals. An error's message may quote a value, so only
 * its code is given. A reader that falls far behind loses lines, and holds up no query.
 */
final class QueryLog implements Consumer<QuerySummary>, AutoCloseable {
  private static final int MOST_WAITING = 4_096;
  private static final Duration TIME_TO_FINISH = Duration.ofSeconds(2);

  private static final Set<String> PERHAPS_UNPARSED =
      Set.of("SYNTAX", "UNSUPPORTED", "LIMIT_EXCEEDED");

  private final Writer out;
  private final AtomicLong lost = new AtomicLong();
  private final ThreadPoolExecutor writer =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new ArrayBlockingQueue<>(MOST_WAITING),
          Thread.ofPlatform().name("narrows-query-log").daemon().factory(),
          (_, _) -> lost.incrementAndGet());

  QueryLog(OutputStream out) {
    this.out = Terminal.writerTo(out);
  }

  @Override
  public void accept(QuerySummary query) {
    writer.execute(() -> write(query));
  }

  @Override
  public void close() {
    MoreExecutors.shutdownAndAwaitTermination(writer, TIME_TO_FINISH);
  }

  private void write(QuerySummary query) {
    long missed = lost.getAndSet(0);
    try {
      out.write(line(query) + (missed == 0 ? "" : " lost_lines=" + missed) + "\n");
      if (writer.getQueue().isEmpty()) {
        out.flush();
      }
    } catch (IOException _) {
      // A full disk must not fail queries, and a later line tells of the loss.
      lost.addAndGet(missed + 1);
    }
  }

  private static String line(QuerySummary query) {
    return String.join(
        " ",
        "time=" + query.start().truncatedTo(ChronoUnit.MILLIS),
        "query=" + query.id(),
        "user=" + quoted(query.user()),
        "state="
            + query.state()
            + (query.errorCode().isEmpty() ? "" : " error=" + query.errorCode()),
        "ms=" + BigDecimal.valueOf(query.elapsed().toNanos() / 100_000, 1),
        "rows=" + query.rows(),
        "statement=" + quoted(redacted(query)));
  }

  private static String redacted(QuerySummary query) {
    return PERHAPS_UNPARSED.contains(query.errorCode())
        ? Redaction.ofFaulty(query.statement())
        : Redaction.of(query.statement());
  }

  private static String quoted(String text) {
    return '"' + Terminal.visible(text.replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
  }
}
