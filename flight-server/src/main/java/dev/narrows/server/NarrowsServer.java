package dev.narrows.server;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.MoreExecutors;
import dev.narrows.executor.Engine;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.PlanningThread;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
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
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.arrow.flight.FlightServer;
import org.apache.arrow.flight.Location;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/** A Flight server over some tables. */
public final class NarrowsServer implements AutoCloseable {
  /** Takes a statement, as SQL or as a Flight SQL command, and gives its optimized plan as text. */
  public static final String EXPLAIN_ACTION = "narrows.explain";

  /** Takes SQL, and gives a serialized Substrait plan. */
  public static final String PLAN_ACTION = "narrows.plan";

  public static final int MOST_REQUEST_BYTES = 64 << 20;
  private static final int MOST_HEADER_BYTES = 64 << 10;

  /** A connection that has been silent this long is pinged, to find clients that have vanished. */
  private static final Duration SILENCE_BEFORE_PING = Duration.ofSeconds(30);

  /** How long stopped calls get to tell their clients why. */
  private static final Duration TIME_TO_END = Duration.ofSeconds(2);

  private final ServerSettings settings;
  private final BufferAllocator allocator = new RootAllocator();
  private final ExecutorService executor = Executors.newCachedThreadPool(PlanningThread::new);
  private final EventLoopGroup network =
      new MultiThreadIoEventLoopGroup(
          Runtime.getRuntime().availableProcessors(),
          new DefaultThreadFactory("narrows-network", /* daemon= */ true),
          NioIoHandler.newFactory());
  private final OpenCalls calls;
  private final SqlEngine engine;
  private @Nullable FlightServer server;
  private int port;

  private NarrowsServer(
      DataSources sources, EngineSettings engineSettings, ServerSettings settings) {
    this.settings = settings;
    this.engine = new SqlEngine(sources, engineSettings);
    this.calls = new OpenCalls(settings);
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
    NarrowsServer narrows = new NarrowsServer(sources, engineSettings, settings);
    try {
      narrows.server = narrows.build().start();
      narrows.port = narrows.server.getPort();
      return narrows;
    } catch (IOException | RuntimeException failure) {
      narrows.close();
      throw failure;
    }
  }

  public static String version() {
    return Objects.requireNonNullElse(
        NarrowsServer.class.getPackage().getImplementationVersion(), "development");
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
    calls.close();
    engine.close();
    if (MoreExecutors.shutdownAndAwaitTermination(executor, TIME_TO_END)) {
      allocator.close();
    }
  }

  private FlightServer build() throws IOException {
    Consumer<NettyServerBuilder> transport =
        grpc ->
            grpc.intercept(new UploadGuard())
                .intercept(new Gate(settings, calls))
                .addStreamTracerFactory(new Call.Resettable())
                .channelType(NioServerSocketChannel.class)
                .bossEventLoopGroup(network)
                .workerEventLoopGroup(network)
                .maxInboundMetadataSize(MOST_HEADER_BYTES)
                .keepAliveTime(SILENCE_BEFORE_PING.toSeconds(), TimeUnit.SECONDS)
                .keepAliveTimeout(settings.idleTimeout().toMillis(), TimeUnit.MILLISECONDS)
                .permitKeepAliveTime(1, TimeUnit.SECONDS)
                .permitKeepAliveWithoutCalls(true);
    NarrowsProducer producer =
        new NarrowsProducer(
            engine,
            new Tickets(settings.idleTimeout()),
            settings.localFolders(),
            allocator,
            executor);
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

  private String url(int number) {
    String scheme = settings.tls().isPresent() ? "grpc+tls" : "grpc";
    return "%s://%s:%s".formatted(scheme, InetAddresses.toUriString(settings.host()), number);
  }

  private FlightServer started() {
    return Objects.requireNonNull(server);
  }
}
