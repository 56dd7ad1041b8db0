package dev.narrows.server;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The calls in progress. It bounds their number. */
final class OpenCalls {
  private static final int MOST_CALLS = 2048;
  static final int MOST_CALLS_OF_CONNECTION = 256;

  private final Set<Call> calls = new HashSet<>();
  private final Multiset<Object> connections = HashMultiset.create();
  private Instant lastEnd = Instant.MIN;

  /** Keeps the call until it ends, or refuses it. */
  void add(Call call) {
    synchronized (this) {
      if (calls.size() >= MOST_CALLS
          || connections.count(call.connection()) >= MOST_CALLS_OF_CONNECTION) {
        throw new QueryException(
            ErrorCode.OVERLOADED,
            "The call is past the limit of %,d open at once on a connection, or %,d on the server. Finish or cancel others first."
                .formatted(MOST_CALLS_OF_CONNECTION, MOST_CALLS));
      }
      calls.add(call);
      connections.add(call.connection());
    }
    call.onEnd(() -> remove(call));
  }

  synchronized List<Call> all() {
    return List.copyOf(calls);
  }

  synchronized boolean noneFor(Duration time) {
    return calls.isEmpty() && lastEnd.isBefore(Instant.now().minus(time));
  }

  private void remove(Call call) {
    call.cancellation().cancel(QueryException.cancelled());
    synchronized (this) {
      calls.remove(call);
      connections.remove(call.connection());
      lastEnd = Instant.now();
    }
  }
}
