package dev.narrows.cli;

import com.google.common.base.Stopwatch;
import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.fixtures.progress.Progress;
import dev.narrows.fixtures.tpch.TpchGenerator;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Secrets;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "demo", description = "Make a little data, start a server and run a few queries.")
final class DemoCommand extends Subcommand {
  private static final double SCALE = 0.05;

  private record Example(String title, String sql) {}

  private static final List<Example> EXAMPLES =
      List.of(
          new Example(
              "Sums and averages",
              """
              SELECT l_returnflag, l_linestatus, count(*) AS items,
                     sum(l_extendedprice * (1 - l_discount)) AS revenue, avg(l_quantity) AS quantity
              FROM lineitem
              GROUP BY l_returnflag, l_linestatus
              ORDER BY l_returnflag, l_linestatus
              """),
          new Example(
              "A join of four tables",
              """
              SELECT n_name, sum(l_extendedprice * (1 - l_discount)) AS revenue
              FROM lineitem, orders, customer, nation
              WHERE l_orderkey = o_orderkey AND o_custkey = c_custkey AND c_nationkey = n_nationkey
                AND o_orderdate >= DATE '1997-01-01'
              GROUP BY n_name
              ORDER BY revenue DESC
              LIMIT 5
              """),
          new Example(
              "A correlated subquery",
              """
              SELECT c_mktsegment, count(*) AS without_orders
              FROM customer
              WHERE NOT EXISTS (SELECT 1 FROM orders WHERE o_custkey = c_custkey)
              GROUP BY c_mktsegment
              ORDER BY c_mktsegment
              """));

  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      defaultValue = "${sys:narrows.home:-.}/target/demo",
      description = "Where the data is kept. Default: target/demo in the project.")
  private Path directory;

  @Override
  void run(Terminal terminal) throws IOException {
    if (!Files.exists(directory.resolve("lineitem.parquet"))) {
      terminal.print("Generating TPC-H at scale " + SCALE + " in " + directory + "\n");
      Progress progress = new Progress();
      try (var _ = terminal.showProgress("TPC-H", progress::fraction)) {
        TpchGenerator.generate(SCALE, directory, progress);
      }
    }
    String token = Secrets.newToken();
    try (NarrowsServer server =
            NarrowsServer.start(
                DataSources.of(directory),
                EngineSettings.defaults(),
                ServerSettings.onlyFor(token));
        Connection connection = new FlightConnection(server, token)) {
      // Loading the server's classes is no part of the first example's time.
      connection.query(new Statement.Sql("SELECT 1"), table(OutputStream.nullOutputStream()));
      terminal.print("Started a server at " + server.url() + "\n");
      for (Example example : EXAMPLES) {
        show(example, connection, terminal);
      }
    }
    String command = Files.isRegularFile(Path.of("narrows")) ? "./narrows" : "narrows";
    terminal.print(
        """

        These times are from a cold JVM; 'narrows serve' warms its code up.

        What to try next:
          %3$s sql --data %1$s
          %3$s sql --data %1$s 'SELECT * FROM nation LIMIT 5'
          %3$s explain --data %1$s 'SELECT count(*) FROM orders WHERE o_totalprice > 400000'
          %3$s serve --data %1$s
        and then, from Python:
          from pyarrow import flight
          client = flight.connect("grpc://127.0.0.1:%2$d")
          print(client.do_get(flight.Ticket("SELECT * FROM region")).read_all())
        """
            .formatted(shellWord(directory), ListeningOptions.PORT, command));
  }

  private static void show(Example example, Connection connection, Terminal terminal)
      throws IOException {
    Statement statement = new Statement.Sql(example.sql());
    terminal.print("\n-- " + example.title() + "\n" + example.sql() + "\n");
    long first = milliseconds(connection, statement, table(terminal.out()));
    long again = milliseconds(connection, statement, table(OutputStream.nullOutputStream()));
    terminal.print(first + " ms the first time, " + again + " ms the second\n");
  }

  private static ResultPrinter table(OutputStream out) {
    return Presentation.WHOLE_TABLE.printerTo(out);
  }

  private static long milliseconds(
      Connection connection, Statement statement, ResultPrinter printer) throws IOException {
    Stopwatch watch = Stopwatch.createStarted();
    connection.query(statement, printer);
    return watch.elapsed().toMillis();
  }

  private static String shellWord(Path path) {
    Path here = Path.of("").toAbsolutePath();
    String word =
        (path.startsWith(here) && !path.equals(here) ? here.relativize(path) : path).toString();
    return word.matches("[\\w./][\\w./-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
