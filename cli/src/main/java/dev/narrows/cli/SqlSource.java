package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Where a command's SQL comes from: its argument, a file or standard input. */
final class SqlSource {
  private static final String BYTE_ORDER_MARK = "\ufeff";

  @Parameters(
      arity = "0..1",
      paramLabel = "SQL",
      description = "The query. Default: read from standard input.")
  private @Nullable String text;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "Read the query from FILE.")
  private @Nullable Path file;

  boolean isGiven() {
    return text != null || file != null;
  }

  Statement read(Subcommand command, Terminal terminal) throws IOException {
    if (text != null && file != null) {
      throw command.usageError("Give the query as an argument or with --file, not both");
    }
    String sql = text != null && !text.equals("-") ? text : readText(terminal);
    if (sql.isBlank()) {
      throw command.usageError(
          "No query: give it as an argument, with --file or on standard input");
    }
    return new Statement.Sql(sql.startsWith(BYTE_ORDER_MARK) ? sql.substring(1) : sql);
  }

  private String readText(Terminal terminal) throws IOException {
    byte[] bytes = file != null ? InputFiles.read(file) : terminal.in().readAllBytes();
    return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
  }
}
