package dev.narrows.cli;

import com.github.luben.zstd.ZstdOutputStream;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import dev.narrows.server.session.Statement;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how rows are written, and where. */
final class OutputOptions {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final Pattern ENDINGS = Pattern.compile("(?s).*?(?:\\.(\\w+))??(?:\\.(gz|zst))?");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "table, csv, json, arrow or parquet. Default: as the name of --output says, or table.")
  private @Nullable OutputFormat format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to FILE, which is replaced only once all rows are there.")
  private @Nullable Path output;

  @Option(
      names = "--exact",
      description = "For csv: put no apostrophe before text that looks like a formula.")
  private boolean isExact;

  /** Runs the statement, and writes its rows. */
  void write(Subcommand command, Connection connection, Statement statement, Terminal terminal)
      throws IOException {
    Matcher name =
        ENDINGS.matcher(output == null ? "" : output.toString().toLowerCase(Locale.ROOT));
    Preconditions.checkState(name.matches());
    String extension = Strings.nullToEmpty(name.group(1));
    String compression = Strings.nullToEmpty(name.group(2));
    OutputFormat chosen = choose(command, extension);
    if (isExact && chosen != OutputFormat.CSV) {
      throw command.usageError("--exact goes only with csv. The other formats are always exact.");
    }
    if (!compression.isEmpty() && !chosen.isText()) {
      throw command.usageError("Only text is written compressed, so leave out ." + compression);
    }
    if (output == null) {
      print(connection, statement, chosen, /* isStream= */ true, terminal.out());
      return;
    }
    ReplacedFile.write(
        output,
        file -> {
          try (OutputStream out = compressed(compression, file)) {
            print(connection, statement, chosen, extension.equals("arrows"), out);
          }
        });
  }

  private OutputFormat choose(Subcommand command, String extension) {
    if (format != null || output == null) {
      return Objects.requireNonNullElse(format, OutputFormat.TABLE);
    }
    return OutputFormat.of(extension)
        .orElseThrow(
            () -> command.usageError("The name " + output + " tells no --format: give one"));
  }

  /** Arrow has one form for a pipe, and one for a file. */
  private void print(
      Connection connection,
      Statement statement,
      OutputFormat chosen,
      boolean isStream,
      OutputStream target)
      throws IOException {
    OutputStream out = new BufferedOutputStream(target, BUFFER_BYTES);
    connection.query(
        statement,
        switch (chosen) {
          case TABLE -> new TablePrinter(Terminal.writerTo(out));
          case CSV -> new CsvPrinter(out, /* defusesFormulas= */ !isExact);
          case JSON -> new JsonPrinter(out);
          case ARROW -> new ArrowPrinter(out, isStream);
          case PARQUET -> new ParquetPrinter(out);
        });
    out.flush();
  }

  private static OutputStream compressed(String compression, OutputStream out) throws IOException {
    return switch (compression) {
      case "gz" -> new GZIPOutputStream(out, BUFFER_BYTES);
      case "zst" -> new ZstdOutputStream(out);
      default -> out;
    };
  }
}
