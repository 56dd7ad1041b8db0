package dev.narrows.cli;

import dev.narrows.cli.script.Script;
import dev.narrows.cli.shell.Shell;
import dev.narrows.server.NarrowsServer;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "sql",
    description = {
      "Run SQL and print its rows, or without SQL open a shell.",
      "Statements end with a semicolon, and the first that fails ends the run."
    })
final class SqlCommand extends Subcommand {
  @Mixin private SqlSource sql;

  @Mixin private OutputOptions output;

  @Mixin private ClientOptions client;

  @Override
  void run(Terminal terminal) throws IOException {
    boolean isShell = !sql.isGiven() && terminal.devices().inputIsTerminal();
    if (isShell && output.namesFile()) {
      throw usageError("--output needs a query, and does not go with the shell");
    }
    try (Connection connection = client.connect(this, terminal, isShell)) {
      output.write(
          this,
          terminal,
          results -> {
            if (isShell) {
              openShell(connection, results, terminal);
            } else {
              runScript(new Interpreter(connection, results, terminal), terminal);
            }
          });
    }
  }

  private static void openShell(Connection connection, Results results, Terminal terminal)
      throws IOException {
    terminal.tell("Narrows " + NarrowsServer.version() + ". Type \\? for help, and \\q to quit.");
    Shell.runOnSystemTerminal(
        new ShellSession(connection, results, terminal), terminal.environment());
  }

  private void runScript(Interpreter interpreter, Terminal terminal) throws IOException {
    interpreter.run(new Script(sql.open(this, terminal)));
    if (!interpreter.hasRunAnything()) {
      throw SqlSource.noQuery(this);
    }
  }
}
