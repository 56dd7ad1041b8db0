package dev.narrows.cli.shell;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.narrows.cli.script.Token;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The names that Tab offers. They are looked up on another thread, so that typing never waits long,
 * and are kept until the next statement, which may change them.
 */
final class Names implements AutoCloseable {
  private static final Duration MOST_WAIT = Duration.ofMillis(750);
  private static final Duration BETWEEN_CANCELS = Duration.ofMillis(20);

  private static final String TABLES =
      "SELECT table_name FROM information_schema.tables WHERE table_schema IN ('public', 'temp')";
  private static final String FUNCTIONS = "SELECT routine_name FROM information_schema.routines";

  private final Session session;
  private final Duration mostWait;
  private final ExecutorService worker =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("completion").factory());
  private final Map<String, Future<List<String>>> lookUps = new HashMap<>();

  Names(Session session) {
    this(session, MOST_WAIT);
  }

  Names(Session session, Duration mostWait) {
    this.session = session;
    this.mostWait = mostWait;
  }

  /** Starts on what costs little. The first query loads the engine, so this also warms it up. */
  void prefetch() {
    var _ = values(TABLES);
    var _ = values(FUNCTIONS);
  }

  Search search() {
    return new Search();
  }

  /** The look-ups for one press of Tab. What is too late for it is there for the next. */
  final class Search {
    private final long deadline = System.nanoTime() + mostWait.toNanos();

    List<String> tables() {
      return await(values(TABLES));
    }

    List<String> functions() {
      return await(values(FUNCTIONS));
    }

    List<String> columns(List<Token> tables) {
      return tables.stream().flatMap(table -> columns(table).stream()).toList();
    }

    private List<String> columns(Token table) {
      if (table.kind() == Token.Kind.STRING) {
        String sql = "SELECT * FROM " + table.text() + " LIMIT 0";
        return await(lookUp(sql, () -> session.columnNames(sql)));
      }
      return tables().stream()
          .filter(table.name()::equalsIgnoreCase)
          .flatMap(
              name -> await(values("DESCRIBE \"" + name.replace("\"", "\"\"") + "\"")).stream())
          .toList();
    }

    private List<String> await(Future<List<String>> names) {
      try {
        return Uninterruptibles.getUninterruptibly(
            names, deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      } catch (TimeoutException | ExecutionException _) {
        // If a table cannot be read, the statement says why when it runs.
        return List.of();
      }
    }
  }

  private Future<List<String>> values(String sql) {
    return lookUp(sql, () -> session.values(sql));
  }

  private Future<List<String>> lookUp(String sql, Callable<List<String>> query) {
    return lookUps.computeIfAbsent(sql, _ -> worker.submit(query));
  }

  /** Frees the session for a statement, and forgets what that may change. */
  void standAside() {
    boolean isBusy = !lookUps.values().stream().allMatch(Future::isDone);
    lookUps.values().forEach(lookUp -> lookUp.cancel(/* mayInterruptIfRunning= */ false));
    lookUps
        .entrySet()
        .removeIf(
            lookUp ->
                !lookUp.getKey().equals(FUNCTIONS)
                    || lookUp.getValue().state() != Future.State.SUCCESS);
    if (isBusy) {
      Future<?> idle = worker.submit(() -> {});
      // A cancel that comes just before its query has begun is lost, so it is repeated.
      while (!idle.isDone()) {
        session.cancel();
        Uninterruptibles.sleepUninterruptibly(BETWEEN_CANCELS);
      }
    }
  }

  @Override
  public void close() {
    standAside();
    worker.close();
  }
}
