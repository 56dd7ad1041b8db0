package dev.narrows.cli;

import dev.narrows.server.session.Statement;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "sql", description = "Run a SQL query and print its rows.")
final class SqlCommand extends ClientCommand {
  @Mixin private SqlSource sql;

  @Mixin private OutputOptions output;

  @Override
  Statement statement(Terminal terminal) throws IOException {
    return sql.read(this, terminal);
  }

  @Override
  void run(Connection connection, Statement statement, Terminal terminal) throws IOException {
    output.write(this, connection, statement, terminal);
  }
}
