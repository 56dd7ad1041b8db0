package dev.narrows.server;

import com.google.common.collect.Comparators;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.server.access.Secrets;
import dev.narrows.server.session.Session;
import dev.narrows.server.session.SqlEngine;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The sessions that hold something. One begins with the first call that changes it, and its cookie
 * finds it again. Many clients keep no cookies, so until a session's cookie has come back, its
 * user's calls on the same connection find it too.
 */
final class Sessions implements AutoCloseable {
  private static final int MOST_OF_USER = 10_000;

  /** Most drivers just hang up, but a client with a cookie may be connecting again. */
  private static final Duration AFTER_HANGING_UP = Duration.ofMinutes(1);

  /** A session and its id, which is empty for one that lasts only for its call. */
  record Found(String id, Session session) {}

  private record Caller(String user, Object connection) {}

  private static final class Entry {
    final Found found;
    Caller caller;
    boolean proxied;
    boolean hungUp;
    int openCalls;
    Instant lastUse = Instant.MIN;

    Entry(Found found, Caller caller) {
      this.found = found;
      this.caller = caller;
    }
  }

  private final SqlEngine engine;
  private final Duration idleLimit;
  private final InstantSource clock;
  private final Map<String, Entry> entries = new HashMap<>();
  private final Multiset<String> users = HashMultiset.create();

  /** An id stays here after its session has idled out, so that the next call is told. */
  private final Map<Caller, String> withoutCookies = new HashMap<>();

  Sessions(SqlEngine engine, Duration idleLimit, InstantSource clock) {
    this.engine = engine;
    this.idleLimit = idleLimit;
    this.clock = clock;
  }

  /** That of this thread's call. If that has ended, the call fails, and the next starts afresh. */
  synchronized Found current() {
    Call call = Call.current();
    Optional<String> id = idOf(call);
    if (id.isEmpty()) {
      return named("");
    }
    Entry entry = entryOf(id.get(), call);
    if (entry == null) {
      withoutCookies.remove(callerOf(call), id.get());
      call.cookie().withdraw();
      throw ended();
    }
    if (call.cookie().sent().isPresent()) {
      withoutCookies.remove(entry.caller, id.get());
    }
    entry.caller = callerOf(call);
    entry.proxied = call.cookie().isProxied();
    entry.hungUp = false;
    return use(entry, call);
  }

  /** The same, but one that outlasts the call. */
  synchronized Found lasting() {
    Call call = Call.current();
    return idOf(call).isEmpty() ? begin(call) : current();
  }

  /** The one that a ticket names, over whichever connection. */
  synchronized Found named(String id) {
    Call call = Call.current();
    if (id.isEmpty()) {
      return new Found(id, engine.newSession(call.user()));
    }
    Entry entry = entryOf(id, call);
    if (entry == null) {
      throw ended();
    }
    return use(entry, call);
  }

  synchronized void closeCurrent() {
    Call call = Call.current();
    Optional<String> id = idOf(call);
    id.map(known -> entryOf(known, call)).ifPresent(this::end);
    id.ifPresent(known -> withoutCookies.remove(callerOf(call), known));
    call.cookie().withdraw();
  }

  synchronized void connectionClosed(Object connection) {
    for (Entry entry : List.copyOf(entries.values())) {
      if (entry.caller.connection().equals(connection) && !entry.proxied) {
        entry.hungUp = true;
        entry.lastUse = clock.instant();
        if (entry.found.id().equals(withoutCookies.get(entry.caller))) {
          end(entry);
        }
      }
    }
    withoutCookies.keySet().removeIf(caller -> caller.connection().equals(connection));
  }

  synchronized void endIdle() {
    Instant now = clock.instant();
    for (Entry entry : List.copyOf(entries.values())) {
      Duration limit = entry.hungUp ? Comparators.min(idleLimit, AFTER_HANGING_UP) : idleLimit;
      if (entry.openCalls == 0 && entry.lastUse.isBefore(now.minus(limit))) {
        end(entry);
      }
    }
  }

  synchronized int count() {
    return entries.size();
  }

  @Override
  public synchronized void close() {
    List.copyOf(entries.values()).forEach(this::end);
  }

  private Found begin(Call call) {
    if (users.count(call.user()) >= MOST_OF_USER) {
      throw new QueryException(
          ErrorCode.OVERLOADED,
          "You are past the limit of %,d sessions. Close others first.".formatted(MOST_OF_USER));
    }
    String id = Secrets.newToken();
    Entry entry = new Entry(new Found(id, engine.newSession(call.user())), callerOf(call));
    entry.proxied = call.cookie().isProxied();
    entries.put(id, entry);
    users.add(call.user());
    if (!entry.proxied) {
      withoutCookies.put(entry.caller, id);
    }
    call.cookie().give(id);
    return use(entry, call);
  }

  private Optional<String> idOf(Call call) {
    if (call.cookie().isProxied()) {
      return call.cookie().sent();
    }
    return call.cookie().sent().or(() -> Optional.ofNullable(withoutCookies.get(callerOf(call))));
  }

  /** Another user's session is as unknown as one that has ended. */
  private @Nullable Entry entryOf(String id, Call call) {
    Entry entry = entries.get(id);
    return entry != null && entry.caller.user().equals(call.user()) ? entry : null;
  }

  private Found use(Entry entry, Call call) {
    entry.openCalls++;
    call.onEnd(() -> leave(entry));
    return entry.found;
  }

  private synchronized void leave(Entry entry) {
    entry.openCalls--;
    entry.lastUse = clock.instant();
  }

  private void end(Entry entry) {
    entries.remove(entry.found.id());
    users.remove(entry.caller.user());
    entry.found.session().close();
  }

  private static Caller callerOf(Call call) {
    return new Caller(call.user(), call.connection());
  }

  private static QueryException ended() {
    return new QueryException(
        ErrorCode.UNKNOWN_HANDLE,
        "The session has ended, and its temporary tables and settings with it: it was closed, was"
            + " idle for the server's --idle-timeout, or the server has started again.");
  }
}
