package dev.narrows.cli;

import dev.narrows.server.session.Statement;
import java.io.IOException;
import picocli.CommandLine.Mixin;

/** A command that gives one statement to an engine of its own, or else to a server. */
abstract class ClientCommand extends Subcommand {
  @Mixin private ClientOptions client;

  abstract Statement statement(Terminal terminal) throws IOException;

  abstract void run(Connection connection, Statement statement, Terminal terminal)
      throws IOException;

  @Override
  final void run(Terminal terminal) throws IOException {
    try (Connection connection = client.connect(this, terminal, /* isForManyQueries= */ false)) {
      run(connection, statement(terminal), terminal);
    }
  }
}
