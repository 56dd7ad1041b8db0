package dev.narrows.benchmarks;

import com.google.common.math.Quantiles;
import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.progress.Progress;
import dev.narrows.fixtures.progress.ProgressBar;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "load",
    description = "Compares the throughput of many clients, beside stalled ones, with that of one.")
final class LoadCommand extends SharedServerCommand {
  private static final String SHORT_QUERY = "SELECT o_totalprice FROM orders WHERE o_orderkey = 7";
  private static final Duration BETWEEN_SHORT_QUERIES = Duration.ofMillis(250);
  private static final Duration WARMING = Duration.ofSeconds(40);
  private static final Duration ALONE = Duration.ofSeconds(15);
  private static final Executor OWN_THREAD = task -> Thread.ofPlatform().daemon().start(task);

  @Option(names = "--clients", description = "Clients that run TPC-H (${DEFAULT-VALUE}).")
  private int clients = 32;

  @Option(names = "--stalled", description = "Clients that stop reading (${DEFAULT-VALUE}).")
  private int stalled = 8;

  @Option(names = "--passes", description = "Passes of each client (${DEFAULT-VALUE}).")
  private int passes = 2;

  private final Queue<Runnable> checks = new ConcurrentLinkedQueue<>();
  private final Progress queriesTogether = new Progress();

  @Override
  void run(SharedServer server) throws InterruptedException {
    var _ = passesPerSecondAlone(server, "Warming up", WARMING);
    double before = passesPerSecondAlone(server, "One client", ALONE);

    List<SharedServer.Stalled> stalls =
        IntStream.range(0, stalled).mapToObj(server::stall).toList();
    queriesTogether.expect((long) clients * passes * server.queries().size());
    long start = System.nanoTime();
    CompletableFuture<Void> all =
        CompletableFuture.allOf(
            IntStream.range(0, clients)
                .mapToObj(
                    seed -> CompletableFuture.runAsync(() -> runPasses(server, seed), OWN_THREAD))
                .toArray(CompletableFuture<?>[]::new));
    CompletableFuture<Long> end = all.thenApply(_ -> System.nanoTime());
    List<Double> latencies;
    try (var _ = ProgressBar.onStandardError(clients + " clients", queriesTogether::fraction)) {
      latencies = timeShortQueries(server, all);
    }
    double together = clients * passes / ((end.join() - start) / 1e9);
    stalls.forEach(SharedServer.Stalled::close);

    // The machine's speed drifts, so one client is timed on both sides of the many.
    double alone = (before + passesPerSecondAlone(server, "One client again", ALONE)) / 2;
    checks.forEach(Runnable::run);
    System.out.printf("One client: %.2f passes a minute.%n", 60 * alone);
    System.out.printf(
        "%s clients beside %s stalled: %.2f passes a minute, or %.0f%%.%n",
        clients, stalled, 60 * together, 100 * together / alone);
    System.out.printf(
        "A short query meanwhile: median %.0f ms, 95th percentile %.0f ms, worst %.0f ms.%n",
        Quantiles.median().compute(latencies),
        Quantiles.percentiles().index(95).compute(latencies),
        Collections.max(latencies));
  }

  private double passesPerSecondAlone(SharedServer server, String title, Duration least) {
    long start = System.nanoTime();
    int done = 0;
    try (var _ =
            ProgressBar.onStandardError(
                title,
                () -> OptionalDouble.of((double) (System.nanoTime() - start) / least.toNanos()));
        NarrowsClient client = server.connect()) {
      for (; System.nanoTime() - start < least.toNanos(); done++) {
        runPass(server, client, new Random(-1 - done), new Progress());
      }
    }
    return done / ((System.nanoTime() - start) / 1e9);
  }

  private void runPasses(SharedServer server, int seed) {
    Random random = new Random(seed);
    try (NarrowsClient client = server.connect()) {
      for (int pass = 0; pass < passes; pass++) {
        runPass(server, client, random, queriesTogether);
      }
    }
  }

  private void runPass(
      SharedServer server, NarrowsClient client, Random random, Progress progress) {
    List<NamedQuery> queries = new ArrayList<>(server.queries());
    Collections.shuffle(queries, random);
    for (NamedQuery query : queries) {
      checks.add(server.run(client, query));
      progress.advance(1);
    }
  }

  private static List<Double> timeShortQueries(SharedServer server, CompletableFuture<?> load)
      throws InterruptedException {
    List<Double> milliseconds = new ArrayList<>();
    try (NarrowsClient client = server.connect()) {
      do {
        Thread.sleep(BETWEEN_SHORT_QUERIES);
        long start = System.nanoTime();
        try {
          client.run(SHORT_QUERY, _ -> {});
        } catch (SQLException failure) {
          server.addFault("The short query failed: " + failure.getMessage());
        }
        milliseconds.add((System.nanoTime() - start) / 1e6);
      } while (!load.isDone());
    }
    return milliseconds;
  }
}
