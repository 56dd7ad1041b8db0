package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.plan.Location;
import dev.narrows.server.session.SqlEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say where tables are. */
final class DataOptions {
  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Each file of data or folder in DIR is a table, named by its stem.")
  private @Nullable String directory;

  @Option(
      names = "--table",
      paramLabel = "NAME=LOCATION",
      description = "One more table: a file, a folder or a glob. May be repeated.")
  private List<String> tables = new ArrayList<>();

  @Option(
      names = "--table-option",
      paramLabel = "NAME.OPTION=VALUE",
      description = "How a --table is read, such as sales.delim=';'. May be repeated.")
  private List<String> tableOptions = new ArrayList<>();

  @Option(
      names = "--init",
      paramLabel = "FILE",
      description = "CREATE VIEW statements, whose views every session has.")
  private @Nullable Path views;

  boolean anyGiven() {
    return views != null || directory != null || !tables.isEmpty() || !tableOptions.isEmpty();
  }

  DataSources sources(Subcommand command) {
    Map<String, Location> locations = new HashMap<>();
    try {
      tables.forEach(table -> addTable(table, locations, command));
      tableOptions.forEach(option -> addOption(option, locations, command));
    } catch (QueryException failure) {
      throw command.usageError("--table: " + failure.getMessage());
    }
    DataSources sources =
        directory == null ? DataSources.NONE : DataSources.of(existingDirectory(directory));
    for (Map.Entry<String, Location> table : locations.entrySet()) {
      sources = sources.withTable(table.getKey(), table.getValue());
    }
    return sources;
  }

  /** An engine over the sources, with the views of --init. */
  SqlEngine open(DataSources sources, EngineSettings settings) throws IOException {
    SqlEngine engine = new SqlEngine(sources, settings);
    try {
      if (views != null) {
        InitFile.run(views, engine);
      }
      return engine;
    } catch (IOException | RuntimeException failure) {
      engine.close();
      throw failure;
    }
  }

  private static void addTable(String table, Map<String, Location> locations, Subcommand command) {
    // The location may hold more equals signs, as a partition's folder does.
    int equals = table.indexOf('=');
    if (equals <= 0) {
      throw command.usageError("--table takes NAME=LOCATION, not '" + table + "'");
    }
    String name = table.substring(0, equals);
    if (locations.put(name, Location.parse(table.substring(equals + 1), true)) != null) {
      throw command.usageError("--table gives the name " + name + " twice");
    }
  }

  private static void addOption(
      String option, Map<String, Location> locations, Subcommand command) {
    int equals = option.indexOf('=');
    String table =
        locations.keySet().stream()
            .filter(name -> name.length() < equals && option.startsWith(name + "."))
            .max(Comparator.comparingInt(String::length))
            .orElseThrow(
                () ->
                    command.usageError(
                        "--table-option takes NAME.OPTION=VALUE for the NAME of a --table, not '%s'"
                            .formatted(option)));
    String name = option.substring(table.length() + 1, equals);
    locations.computeIfPresent(
        table,
        (_, location) ->
            location.withOptions(location.options().with(name, option.substring(equals + 1))));
  }

  private static Location existingDirectory(String directory) {
    Location location = Location.parse(directory, false);
    if (!location.isInBucket() && !Files.isDirectory(Path.of(location.path()))) {
      throw new CommandException(
          Files.exists(Path.of(location.path()))
              ? directory + " is not a directory. --data takes the one that holds the tables."
              : "The data directory " + directory + " does not exist");
    }
    return location;
  }
}
