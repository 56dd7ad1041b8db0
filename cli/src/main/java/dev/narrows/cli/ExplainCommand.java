package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.Command.Detail;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "explain", description = "Show how a query would run, with estimated rows.")
final class ExplainCommand extends ClientCommand {
  @Mixin private SqlSource sql;

  @Option(
      names = "--plan",
      paramLabel = "PLAN",
      description = "Explain a file of binary or JSON Substrait in place of SQL.")
  private @Nullable Path plan;

  @Option(names = "--analyze", description = "Run it, and show each operator's rows and costs.")
  private boolean analyzes;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Run it, and draw the same as a page in FILE.")
  private @Nullable Path page;

  @Override
  Statement statement(Terminal terminal) throws IOException {
    if (plan == null) {
      return sql.read(this, terminal);
    }
    if (sql.isGiven()) {
      throw usageError("Give SQL or --plan, not both");
    }
    return PlanFiles.read(plan, terminal);
  }

  @Override
  void run(Connection connection, Statement statement, Terminal terminal) throws IOException {
    if (page != null) {
      ReplacedFile.write(
          page,
          out -> out.write(connection.explain(statement, Detail.ANALYSIS_PAGE).getBytes(UTF_8)));
      return;
    }
    Detail detail = analyzes ? Detail.ANALYSIS : Detail.PLAN;
    terminal.print(Terminal.visibleLines(connection.explain(statement, detail)));
  }
}
