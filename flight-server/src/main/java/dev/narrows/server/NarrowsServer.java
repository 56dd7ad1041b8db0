package dev.narrows.server;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.MoreExecutors;
import dev.narrows.executor.Engine;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PlanningThread;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.session.SqlEngine;
import io.grpc.Attributes;
import io.grpc.Grpc;
import io.grpc.ServerTransportFilter;
import io.grpc.netty.NettyServerBuilder;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.jspecify.annotations.Nullable;

/** A Flight server over some tables. */
public final class NarrowsServer implements AutoCloseable {
  /** Takes a statement, as SQL or as a Flight SQL command, and gives its optimized plan as text. */
  public static final String EXPLAIN_ACTION = "narrows.explain";

  /** Runs it too, and adds what each operator gave and took. */
  public static final String ANALYZE_ACTION = "narrows.analyze";

  /** The same, as an HTML page. */
  public static final String ANALYZE_PAGE_ACTION = "narrows.analyze.html";

  /** Takes SQL, and gives a serialized Substrait plan. */
  public static final String PLAN_ACTION = "narrows.plan";

  public static final int MOST_REQUEST_BYTES = 64 << 20;
  private static final long MOST_IDLE_BYTES = 128 << 20;
  private static final int MOST_HEADER_BYTES = 64 << 10;

  /** A connection that has been silent this long is pinged, to find clients that have vanished. */
  private static final Duration SILENCE_BEFORE_PING = Duration.ofSeconds(30);

  /** How long stopped calls get to tell their clients why. */
  private static final Duration TIME_TO_END = Duration.ofSeconds(2);

  private static final Duration WATCH_PERIOD = Duration.ofMillis(100);

  private final ServerSettings settings;
  private final BufferAllocator allocator;
  private final ExecutorService executor = Executors.newCachedThreadPool(PlanningThread::new);
  private final EventLoopGroup network =
      new MultiThreadIoEventLoopGroup(
          Runtime.getRuntime().availableProcessors(),
          new DefaultThreadFactory("narrows-network", /* daemon= */ true),
          NioIoHandler.newFactory());
  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("narrows-time-outs").daemon().factory());
  private final OpenCalls calls = new OpenCalls();
  private final Polls polls = new Polls(executor);
  private final Sessions sessions;
  private final SqlEngine engine;
  private @Nullable FlightServer server;
  private int port;

  private NarrowsServer(SqlEngine engine, ServerSettings settings) {
    this.settings = settings;
    this.engine = engine;
    allocator =
        new RecyclingAllocator(Math.min(engine.engine().memoryBytes() / 32, MOST_IDLE_BYTES));
    sessions = new Sessions(engine, settings.idleTimeout(), InstantSource.system());
  }

  /**
   * Starts serving the tables in a directory, and nothing outside it, to anyone on this machine.
   */
  public static NarrowsServer start(Path dataDirectory, EngineSettings settings, int port)
      throws IOException {
    return start(DataSources.of(dataDirectory), settings, ServerSettings.onLoopback(port));
  }

  /**
   * Starts serving.
   *
   * @throws IOException if the port cannot be had, or a file of TLS cannot be read
   * @throws IllegalArgumentException if such a file does not hold what it should
   */
  public static NarrowsServer start(
      DataSources sources, EngineSettings engineSettings, ServerSettings settings)
      throws IOException {
    return start(new SqlEngine(sources, engineSettings), settings);
  }

  /** The same, for an engine that is the server's own from now on. */
  public static NarrowsServer start(SqlEngine engine, ServerSettings settings) throws IOException {
    NarrowsServer narrows = new NarrowsServer(engine, settings);
    try {
      long period = WATCH_PERIOD.toMillis();
      var _ =
          narrows.watch.scheduleWithFixedDelay(
              narrows::enforceTimeLimits, period, period, TimeUnit.MILLISECONDS);
      narrows.server = narrows.build().start();
      narrows.port = narrows.server.getPort();
      return narrows;
    } catch (IOException | RuntimeException failure) {
      narrows.close();
      throw failure;
    }
  }

  public static String version() {
    return SqlEngine.version();
  }

  public String url() {
    return url(port);
  }

  public Location location() {
    return new Location(URI.create(url()));
  }

  public Engine engine() {
    return engine.engine();
  }

  /** Those that hold a temporary table, a view or a setting. */
  public int sessionCount() {
    return sessions.count();
  }

  /** Whether no query is running, and no client has called for this long. */
  public boolean isIdleFor(Duration time) {
    return calls.noneFor(time) && engine().openQueries() == 0;
  }

  public void awaitTermination() throws InterruptedException {
    started().awaitTermination();
  }

  /** Takes no new calls, and waits up to this long for those that are running. */
  public void drain(Duration time) {
    FlightServer running = started();
    running.shutdown();
    try {
      var _ = running.awaitTermination(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException interruption) {
      Thread.currentThread().interrupt();
    }
  }

  /** Fails the calls that are still running, and frees everything. */
  @Override
  public void close() {
    if (server != null) {
      server.shutdown();
      QueryException reason =
          new QueryException(
              ErrorCode.SHUTTING_DOWN, "The server is shutting down. Send the query again later.");
      calls.all().forEach(call -> call.cancellation().cancel(reason));
      drain(TIME_TO_END);
    }
    // This closes the connections of clients that do not read, and so frees their unsent batches.
    network.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    watch.shutdownNow();
    polls.close();
    engine.close();
    sessions.close();
    if (MoreExecutors.shutdownAndAwaitTermination(executor, TIME_TO_END)) {
      allocator.close();
    }
  }

  private FlightServer build() throws IOException {
    Consumer<NettyServerBuilder> transport =
        grpc ->
            grpc.intercept(new UploadGuard())
                .intercept(new Gate(settings, calls))
                .addService(new Health())
                .addTransportFilter(new Departures())
                .addStreamTracerFactory(new Call.Resettable())
                .channelType(NioServerSocketChannel.class)
                .bossEventLoopGroup(network)
                .workerEventLoopGroup(network)
                .maxInboundMetadataSize(MOST_HEADER_BYTES)
                .keepAliveTime(SILENCE_BEFORE_PING.toSeconds(), TimeUnit.SECONDS)
                .keepAliveTimeout(settings.idleTimeout().toMillis(), TimeUnit.MILLISECONDS)
                .permitKeepAliveTime(1, TimeUnit.SECONDS)
                .permitKeepAliveWithoutCalls(true);
    Runs runs = new Runs(engine(), sessions, polls, settings.idleTimeout(), allocator, executor);
    NarrowsProducer producer =
        new NarrowsProducer(engine, sessions, runs, settings.localFolders(), allocator);
    FlightServer.Builder builder =
        FlightServer.builder(allocator, new Location(URI.create(url(settings.port()))), producer)
            .executor(executor)
            .transportHint("grpc.builderConsumer", transport)
            .maxInboundMessageSize(MOST_REQUEST_BYTES)
            .backpressureThreshold(ResultStream.QUEUED_BYTES);
    if (settings.tls().isPresent()) {
      settings.tls().get().applyTo(builder);
    }
    return builder.build();
  }

  private void enforceTimeLimits() {
    calls.all().forEach(call -> call.enforce(settings));
    polls.enforce(settings);
    sessions.endIdle();
  }

  /** Frees what was kept for a connection once that has closed. */
  private final class Departures extends ServerTransportFilter {
    @Override
    public void transportTerminated(@Nullable Attributes transport) {
      Object connection = transport == null ? null : transport.get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR);
      if (connection != null) {
        polls.connectionClosed(connection);
        sessions.connectionClosed(connection);
      }
    }
  }

  private String url(int number) {
    String scheme = settings.tls().isPresent() ? "grpc+tls" : "grpc";
    return "%s://%s:%s".formatted(scheme, InetAddresses.toUriString(settings.host()), number);
  }

  private FlightServer started() {
    return Objects.requireNonNull(server);
  }
}
