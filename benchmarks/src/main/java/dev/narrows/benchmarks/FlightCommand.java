package dev.narrows.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.narrows.benchmarks.data.DataSets;
import dev.narrows.fixtures.report.MarkdownTable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.apache.arrow.flight.AsyncPutListener;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightDescriptor;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "flight",
    sortOptions = false,
    description =
        "Times large results and small queries beside a server that only replays batches.")
@SuppressWarnings("try") // Flight declares that closing may be interrupted.
final class FlightCommand implements Callable<Integer> {
  private static final double LEAST_SHARE_OF_RATE = 0.8;
  private static final double MOST_EXTRA_MILLISECONDS = 2;
  private static final int CUSTOMERS = 150_000;

  private static final Map<String, String> LARGE =
      ImmutableMap.of(
          "Integers", "SELECT l_orderkey, l_partkey, l_suppkey, l_linenumber FROM lineitem",
          "Text", "SELECT l_comment, l_shipinstruct, l_shipmode FROM lineitem",
          "All 16 columns", "SELECT * FROM lineitem");

  private static final Map<String, String> SMALL =
      ImmutableMap.of(
          "A constant",
          "SELECT 1",
          "A join of 25 rows",
          "SELECT r_name, count(*) FROM nation JOIN region ON n_regionkey = r_regionkey GROUP"
              + " BY 1 ORDER BY 1");

  private static final String LOOK_UP = "SELECT c_name, c_acctbal FROM customer WHERE c_custkey = ";

  @Option(names = "--data", paramLabel = "DIR", description = "Where the data sets are kept.")
  private Path data = Benchmark.PROJECT.resolve("benchmarks/data");

  @Option(names = "--passes", description = "Runs of each large result (${DEFAULT-VALUE}).")
  private int passes = 9;

  @Option(
      names = "--calls",
      description = "Runs of each small query, after as many again (${DEFAULT-VALUE}).")
  private int calls = 5000;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  private final BufferAllocator allocator = new RootAllocator();

  /** Sends a query, and returns what its rows are fetched with. */
  private record Peer(FlightClient client, Supplier<FlightInfo> request) {}

  private record Outcome(Times narrows, Times bare, long bytes) {}

  @Override
  public Integer call() throws Exception {
    if (passes < 1 || calls < 1) {
      throw new IllegalArgumentException("--passes and --calls must be above zero");
    }
    Path tables = new DataSets(data).tpch(BigDecimal.ONE);
    Limits limits = new Limits(2, 4096, Duration.ofMinutes(1));
    try (ServerProcess server =
            ServerProcess.start(Benchmark.PROJECT.resolve("narrows"), tables, limits, List.of());
        FlightClient narrows =
            FlightClient.builder(allocator, new Location(server.address())).build()) {
      Process replaying = startBare(server.address());
      int port = Integer.parseInt(replaying.inputReader().readLine());
      try (FlightClient bare =
          FlightClient.builder(allocator, Location.forGrpcInsecure("127.0.0.1", port)).build()) {
        System.out.printf(
            "## Small queries%n%nMedian milliseconds of %s calls.%n%n%s%n",
            calls, small(narrows, bare));
        System.out.printf(
            "## Large results%n%nMedian MB/s of %s passes.%n%n%s%n", passes, large(narrows, bare));
      } finally {
        replaying.destroy();
      }
    }
    return CommandLine.ExitCode.OK;
  }

  private MarkdownTable large(FlightClient narrows, FlightClient bare) throws Exception {
    MarkdownTable table = new MarkdownTable(List.of("Result", "MB", "Narrows", "Bare", "Share"));
    for (Map.Entry<String, String> result : LARGE.entrySet()) {
      Outcome outcome =
          compare(repeated(narrows, result.getValue()), replayed(bare, result.getValue()), passes);
      double share = outcome.bare().median() / outcome.narrows().median();
      table.add(
          List.of(
              result.getKey(),
              number("%.0f", outcome.bytes() / 1e6),
              number("%.0f", outcome.bytes() / 1e3 / outcome.narrows().median()),
              number("%.0f", outcome.bytes() / 1e3 / outcome.bare().median()),
              number("%.0f%%", 100 * share) + verdict(share >= LEAST_SHARE_OF_RATE)));
    }
    return table;
  }

  private MarkdownTable small(FlightClient narrows, FlightClient bare) throws Exception {
    MarkdownTable table = new MarkdownTable(List.of("Query", "Narrows", "Bare", "More"));
    FlightSqlClient sql = new FlightSqlClient(narrows);
    for (Map.Entry<String, String> query : SMALL.entrySet()) {
      Peer replayed = replayed(bare, query.getValue());
      table.add(
          smallRow(query.getKey() + ", repeated", repeated(narrows, query.getValue()), replayed));
      try (var prepared = sql.prepare(query.getValue())) {
        table.add(
            smallRow(
                query.getKey() + ", prepared", new Peer(narrows, prepared::execute), replayed));
      }
    }
    Peer replayed = replayed(bare, LOOK_UP + 1);
    table.add(smallRow("One of 150,000 rows, repeated", repeated(narrows, LOOK_UP + 1), replayed));
    try (var prepared = sql.prepare(LOOK_UP + "?");
        VectorSchemaRoot values =
            VectorSchemaRoot.create(prepared.getParameterSchema(), allocator)) {
      SplittableRandom keys = new SplittableRandom(1);
      prepared.setParameters(values);
      Supplier<FlightInfo> bound =
          () -> {
            ((BigIntVector) values.getVector(0)).setSafe(0, keys.nextInt(1, CUSTOMERS));
            values.setRowCount(1);
            return prepared.execute();
          };
      Supplier<FlightInfo> uploaded =
          () -> {
            var upload = bare.startPut(FlightDescriptor.path(), values, new AsyncPutListener());
            upload.putNext();
            upload.completed();
            upload.getResult();
            return replayed.request().get();
          };
      table.add(
          smallRow(
              "The same, prepared, with a new key each time",
              new Peer(narrows, bound),
              new Peer(bare, uploaded)));
    }
    return table;
  }

  private List<String> smallRow(String title, Peer narrows, Peer bare) throws Exception {
    Outcome outcome = compare(narrows, bare, calls);
    double extra = outcome.narrows().median() - outcome.bare().median();
    return List.of(
        title,
        number("%.2f", outcome.narrows().median()),
        number("%.2f", outcome.bare().median()),
        number("%.2f", extra) + verdict(extra < MOST_EXTRA_MILLISECONDS));
  }

  /** They take turns, so that both meet the same noise. The first half of the runs is a warm-up. */
  private static Outcome compare(Peer narrows, Peer bare, int runs) throws Exception {
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    Size size = new Size(0, 0);
    for (int run = 0; run < 2 * runs; run++) {
      size = fetch(narrows, ours);
      Size replayed = fetch(bare, theirs);
      if (size.rows() != replayed.rows() || size.rows() == 0) {
        throw new IllegalStateException(
            "Narrows sent %s, and the bare server %s".formatted(size, replayed));
      }
    }
    return new Outcome(
        new Times(ours.subList(runs, 2 * runs)),
        new Times(theirs.subList(runs, 2 * runs)),
        size.bytes());
  }

  private record Size(long rows, long bytes) {}

  private static Size fetch(Peer peer, List<Double> milliseconds) throws Exception {
    long start = System.nanoTime();
    long rows = 0;
    long bytes = 0;
    try (FlightStream stream =
        peer.client().getStream(peer.request().get().getEndpoints().getFirst().getTicket())) {
      while (stream.next()) {
        rows += stream.getRoot().getRowCount();
        bytes +=
            stream.getRoot().getFieldVectors().stream().mapToLong(FieldVector::getBufferSize).sum();
      }
    }
    milliseconds.add((System.nanoTime() - start) / 1e6);
    return new Size(rows, bytes);
  }

  private static Peer repeated(FlightClient narrows, String query) {
    FlightSqlClient sql = new FlightSqlClient(narrows);
    return new Peer(narrows, () -> sql.execute(query));
  }

  private static Peer replayed(FlightClient bare, String query) {
    return new Peer(bare, () -> bare.getInfo(FlightDescriptor.command(query.getBytes(UTF_8))));
  }

  private static Process startBare(URI narrows) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            BareServer.class.getName(),
            narrows.toString()));
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  private static String number(String form, double value) {
    return String.format(Locale.ROOT, form, value);
  }

  private static String verdict(boolean isMet) {
    return isMet ? ", met" : ", missed";
  }
}
