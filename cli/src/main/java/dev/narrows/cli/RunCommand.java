package dev.narrows.cli;

import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run a Substrait plan and print its rows.")
final class RunCommand extends ClientCommand {
  @Parameters(
      paramLabel = "PLAN",
      description = "A file of binary or JSON Substrait; - for standard input.")
  private Path plan;

  @Mixin private OutputOptions output;

  @Override
  Statement statement(Terminal terminal) throws IOException {
    return PlanFiles.read(plan, terminal);
  }

  @Override
  void run(Connection connection, Statement statement, Terminal terminal) throws IOException {
    output.write(this, terminal, results -> results.print(connection, statement));
  }
}
