package dev.narrows.server;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.grpc.Metadata;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one call's headers say of its session, and what its answer's will. */
final class SessionCookie {
  /** The name that Arrow's own servers use. */
  private static final String PREFIX = "arrow_flight_session_id=";

  private static final Metadata.Key<String> COOKIE = header("cookie");
  private static final Metadata.Key<String> SET_COOKIE = header("set-cookie");
  private static final List<Metadata.Key<String>> SIGNS_OF_PROXY =
      Stream.of("forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip")
          .map(SessionCookie::header)
          .toList();

  private final Optional<String> sent;
  private final boolean proxied;
  private final AtomicReference<@Nullable String> answer = new AtomicReference<>();

  SessionCookie(Metadata headers) {
    Iterable<String> lines = Objects.requireNonNullElse(headers.getAll(COOKIE), List.of());
    sent =
        Streams.stream(lines)
            .flatMap(Splitter.on(';').trimResults()::splitToStream)
            .filter(cookie -> cookie.startsWith(PREFIX))
            .map(cookie -> cookie.substring(PREFIX.length()).replace("\"", ""))
            .filter(id -> !id.isEmpty())
            .findFirst();
    proxied = SIGNS_OF_PROXY.stream().anyMatch(headers::containsKey);
  }

  Optional<String> sent() {
    return sent;
  }

  /** Whether other clients may be sharing the call's connection. */
  boolean isProxied() {
    return proxied;
  }

  void give(String id) {
    answer.set(PREFIX + id);
  }

  void withdraw() {
    answer.set(PREFIX + "; Max-Age=0");
  }

  boolean hasAnswer() {
    return answer.get() != null;
  }

  void answerIn(Metadata headers) {
    String cookie = answer.getAndSet(null);
    if (cookie != null) {
      headers.put(SET_COOKIE, cookie);
    }
  }

  private static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }
}
