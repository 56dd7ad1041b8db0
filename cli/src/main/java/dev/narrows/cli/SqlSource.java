package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.CharStreams;
import dev.narrows.server.session.Statement;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringReader;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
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
    String sql = CharStreams.toString(open(command, terminal));
    if (sql.isBlank()) {
      throw noQuery(command);
    }
    return new Statement.Sql(sql.startsWith(BYTE_ORDER_MARK) ? sql.substring(1) : sql);
  }

  /** Standard input is read only as far as the reader is. */
  Reader open(Subcommand command, Terminal terminal) throws IOException {
    if (text != null && file != null) {
      throw command.usageError("Give the query as an argument or with --file, not both");
    }
    if (text != null && !text.equals("-")) {
      return new StringReader(text);
    }
    InputStream bytes =
        file != null ? new ByteArrayInputStream(InputFiles.read(file)) : terminal.in();
    return new BufferedReader(new InputStreamReader(bytes, UTF_8.newDecoder()));
  }

  static ParameterException noQuery(Subcommand command) {
    return command.usageError("No query: give it as an argument, with --file or on standard input");
  }
}
