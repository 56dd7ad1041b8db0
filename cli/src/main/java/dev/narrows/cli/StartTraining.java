package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.server.NarrowsServer;
import dev.narrows.server.ServerSettings;
import dev.narrows.server.access.Secrets;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Runs the usual commands once, while the JVM lists the classes for the launcher's start cache. Its
 * argument is a folder for its files.
 */
public final class StartTraining {
  private static final String ROWS =
      """
      id,name,amount,day
      1,Ann,2.50,2024-01-31
      2,Bob,,2024-02-29
      """;

  private static final List<String> QUERIES =
      List.of(
          """
          SELECT name, count(*), sum(amount * 2), avg(amount), min(day), count(DISTINCT id)
          FROM sales WHERE day >= DATE '2024-01-01' AND name LIKE 'A%' OR id IN (1, 2)
          GROUP BY name ORDER BY 2 DESC LIMIT 10
          """,
          """
          WITH large AS (SELECT * FROM copy WHERE amount BETWEEN 1 AND 100)
          SELECT upper(a.name), CASE WHEN b.id IS NULL THEN 0 ELSE CAST(b.amount AS decimal(9, 2)) END,
                 rank() OVER (ORDER BY a.day)
          FROM lines a LEFT JOIN large b ON a.id = b.id
          WHERE EXISTS (SELECT 1 FROM sales WHERE sales.id = a.id)
          """);

  private StartTraining() {}

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Files.writeString(folder.resolve("sales.csv"), ROWS);
    run(Map.of(), "--help");
    run(Map.of(), "sql", "--help");

    Map<String, String> local = Map.of("NARROWS_DATA", folder.toString());
    for (String file : List.of("copy.parquet", "lines.jsonl")) {
      run(local, "sql", "--output", folder.resolve(file).toString(), "SELECT * FROM sales");
    }
    for (String query : QUERIES) {
      run(local, "sql", "--format", "table", query);
    }
    run(local, "explain", QUERIES.getFirst());

    String token = Secrets.newToken();
    try (NarrowsServer server =
        NarrowsServer.start(
            DataSources.of(folder), EngineSettings.defaults(), ServerSettings.onlyFor(token))) {
      Map<String, String> remote = Map.of("NARROWS_SERVER", server.url(), "NARROWS_TOKEN", token);
      run(remote, "sql", QUERIES.getFirst());
      run(remote, "health");
    }
  }

  private static void run(Map<String, String> environment, String... arguments) {
    Terminal terminal =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            System.err,
            environment);
    if (NarrowsCommand.run(terminal.onOwnDevices(), arguments) != 0) {
      throw new IllegalStateException("The training failed at " + String.join(" ", arguments));
    }
  }
}
