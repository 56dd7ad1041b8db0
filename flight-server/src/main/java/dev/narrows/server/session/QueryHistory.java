package dev.narrows.server.session;

import com.google.common.collect.EvictingQueue;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statements that are running, and the last ones of each user. */
public final class QueryHistory {
  private static final int RECENT_OF_USER = 100;

  private final Map<Long, Query> running = new LinkedHashMap<>();
  private final Map<String, Queue<QuerySummary>> recent = new HashMap<>();
  private final List<Consumer<QuerySummary>> listeners = new CopyOnWriteArrayList<>();
  private long lastId;

  /** The listener hears of each statement's end, on the thread that ends it. */
  public void listen(Consumer<QuerySummary> listener) {
    listeners.add(listener);
  }

  public synchronized int runningCount() {
    return running.size();
  }

  /** It counts as running from now on, so start it or close it. */
  public synchronized Query open(String user, Statement statement, Function<Query, Rows> work) {
    Query query = new Query(++lastId, user, statement, work, this::end);
    running.put(lastId, query);
    return query;
  }

  void addFailure(String user, Statement statement, RuntimeException failure) {
    open(
            user,
            statement,
            _ -> {
              throw failure;
            })
        .end(failure);
  }

  /** In the order in which they began. */
  synchronized List<QuerySummary> of(String user) {
    return Stream.concat(
            recentOf(user).stream(),
            running.values().stream()
                .filter(query -> query.user().equals(user))
                .map(Query::summary))
        .sorted(Comparator.comparingLong(QuerySummary::id))
        .toList();
  }

  /** Another user's query is as unknown as one that has ended. */
  void cancel(long id, String user) {
    Query query;
    synchronized (this) {
      query = running.get(id);
    }
    if (query == null || !query.user().equals(user)) {
      throw new QueryException(
          ErrorCode.UNKNOWN_HANDLE, "You have no running query with the id " + id);
    }
    query.cancel(QueryException.cancelled());
  }

  private void end(QuerySummary query) {
    synchronized (this) {
      running.remove(query.id());
      recentOf(query.user()).add(query);
    }
    listeners.forEach(listener -> listener.accept(query));
  }

  private Queue<QuerySummary> recentOf(String user) {
    return recent.computeIfAbsent(user, _ -> EvictingQueue.create(RECENT_OF_USER));
  }
}
