package dev.narrows.cli;

import dev.narrows.executor.EngineSettings;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that runs an engine of its own, or else uses a server. */
abstract class ClientCommand extends Subcommand {
  @Mixin private DataOptions dataOptions;

  @Mixin private ConnectionOptions connectionOptions;

  @Mixin private EngineOptions engineOptions;

  abstract Statement statement(Terminal terminal) throws IOException;

  abstract void run(Connection connection, Statement statement, Terminal terminal)
      throws IOException;

  @Override
  final void run(Terminal terminal) throws IOException {
    try (Connection connection = connect(terminal)) {
      run(connection, statement(terminal), terminal);
    }
  }

  private Connection connect(Terminal terminal) throws IOException {
    if (!connectionOptions.namesServer()) {
      if (connectionOptions.anyGiven()) {
        throw usageError("The options of TLS and of a login need --server");
      }
      EngineSettings settings = engineOptions.settingsForOneQuery(this);
      return new LocalConnection(dataOptions.sources(this).unrestricted(), settings);
    }
    if (dataOptions.anyGiven()) {
      throw usageError("--data and --table do not go with --server, which has its own tables");
    }
    if (engineOptions.anyGiven()) {
      throw usageError(
          "--threads, --memory and --cache do not go with --server, which has its own; nor do"
              + " --spill-dir and --spill-limit");
    }
    return connectionOptions.connect(this, terminal);
  }
}
