package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** The options that choose between an engine in this process and a server. */
final class ClientOptions {
  @Mixin private DataOptions dataOptions;

  @Mixin private ConnectionOptions connectionOptions;

  @Mixin private EngineOptions engineOptions;

  /** An engine keeps its column cache only for many queries. */
  Connection connect(Subcommand command, Terminal terminal, boolean isForManyQueries)
      throws IOException {
    if (!connectionOptions.namesServer()) {
      if (connectionOptions.anyGiven()) {
        throw command.usageError("The options of TLS and of a login need --server");
      }
      EngineSettings settings =
          isForManyQueries
              ? engineOptions.settings(command)
              : engineOptions.settingsForOneQuery(command);
      return new LocalConnection(
          dataOptions.open(dataOptions.sources(command).unrestricted(), settings));
    }
    if (dataOptions.anyGiven()) {
      throw command.usageError(
          "--init, --data and --table do not go with --server, which has its own tables");
    }
    if (engineOptions.anyGiven()) {
      throw command.usageError(
          "--threads, --memory and --cache do not go with --server, which has its own; nor do"
              + " --spill-dir and --spill-limit");
    }
    return connectionOptions.connect(command, terminal);
  }
}
