package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.narrows.executor.Engine;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.session.QueryHistory;
import dev.narrows.server.session.QuerySummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A server's figures for Prometheus, over HTTP. None tells of a user, a table or a statement. */
final class Metrics {
  private static final String PATH = "/metrics";
  private static final String BYTES = "bytes";

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Map<QuerySummary.State, Timer> timers = new EnumMap<>(QuerySummary.State.class);
  private final HttpServer http;

  /** Takes the port now, and answers once it is started. */
  Metrics(InetSocketAddress address, QueryHistory history) throws IOException {
    http = HttpServer.create(address, 0, PATH, this::answer);
    http.setExecutor(Thread::startVirtualThread);
    for (QuerySummary.State state : EnumSet.complementOf(EnumSet.of(QuerySummary.State.RUNNING))) {
      timers.put(state, newTimer(state));
    }
    history.listen(this::count);
    gauge("narrows.queries.running", "Statements that have not ended", history::runningCount);
  }

  void start(NarrowsServer server) {
    Engine engine = server.engine();
    gauge("narrows.queries.waiting", "Queries that wait for memory", engine::waitingQueries);
    gauge("narrows.sessions", "Sessions that hold something", server::sessionCount);
    gauge("narrows.memory.limit.bytes", "The value of --memory", engine::memoryBytes);
    gauge("narrows.memory.queries.bytes", "Held by queries and sessions", engine::reservedBytes);
    gauge("narrows.memory.cache.bytes", "Held by the column cache", engine::cachedBytes);
    gauge("narrows.spill.files.bytes", "The size of the spill files now", engine::bytesOnDisk);
    FunctionCounter.builder("narrows.spilled", engine, Engine::spilledBytes)
        .description("All that has been spilled")
        .baseUnit(BYTES)
        .register(registry);
    Stream.of(
            new JvmMemoryMetrics(),
            new JvmThreadMetrics(),
            new ProcessorMetrics(),
            new UptimeMetrics())
        .forEach(figures -> figures.bindTo(registry));
    http.start();
  }

  String url() {
    InetSocketAddress address = http.getAddress();
    return "http://%s:%s%s"
        .formatted(InetAddresses.toUriString(address.getAddress()), address.getPort(), PATH);
  }

  private Timer newTimer(QuerySummary.State state) {
    return Timer.builder("narrows.query.duration")
        .description("From a statement's start to its last row")
        .tag("state", state.toString())
        .serviceLevelObjectives(
            LongStream.of(1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000)
                .mapToObj(Duration::ofMillis)
                .toArray(Duration[]::new))
        .register(registry);
  }

  private void gauge(String name, String description, Supplier<Number> value) {
    Gauge.builder(name, value).description(description).register(registry);
  }

  private void count(QuerySummary query) {
    Objects.requireNonNull(timers.get(query.state())).record(query.elapsed());
    registry.counter("narrows.query.rows").increment((double) query.rows());
    if (!query.errorCode().isEmpty()) {
      registry.counter("narrows.query.errors", "code", query.errorCode()).increment();
    }
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] text = registry.scrape().getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(HttpURLConnection.HTTP_OK, text.length);
      exchange.getResponseBody().write(text);
    }
  }
}
