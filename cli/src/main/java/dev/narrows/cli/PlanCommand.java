package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "plan", description = "Translate a SQL query to a Substrait plan.")
final class PlanCommand extends ClientCommand {
  private enum Format {
    BINARY,
    JSON
  }

  @Mixin private SqlSource sql;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write the plan to FILE. Default: standard output.")
  private @Nullable Path output;

  @Variable("NARROWS_PLAN_FORMAT")
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "binary or json. Default: json for standard output and *.json, else binary.")
  private @Nullable Format format;

  @Override
  Statement statement(Terminal terminal) throws IOException {
    return sql.read(this, terminal);
  }

  @Override
  void run(Connection connection, Statement statement, Terminal terminal) throws IOException {
    byte[] plan = connection.plan(statement);
    byte[] contents = format() == Format.JSON ? PlanFiles.toJson(plan).getBytes(UTF_8) : plan;
    if (output == null) {
      terminal.out().write(contents);
    } else {
      ReplacedFile.write(output, out -> out.write(contents));
    }
  }

  private Format format() {
    if (format != null) {
      return format;
    }
    boolean json = output == null || output.toString().toLowerCase(Locale.ROOT).endsWith(".json");
    return json ? Format.JSON : Format.BINARY;
  }
}
