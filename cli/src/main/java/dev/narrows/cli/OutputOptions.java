package dev.narrows.cli;

import com.github.luben.zstd.ZstdOutputStream;
import com.google.common.base.Preconditions;
import com.google.common.base.Strings;
import dev.narrows.cli.Results.Place;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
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
          "table, vertical, csv, json, arrow or parquet. Default: as the name of --output says,"
              + " table on a terminal, or else csv.")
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

  @Option(
      names = "--max-rows",
      paramLabel = "N",
      converter = RowLimitConverter.class,
      description = "The most rows that a terminal shows, or all. Default: 100.")
  private @Nullable Long rowsOnScreen;

  /** Runs statements. */
  interface Work {
    void printTo(Results results) throws IOException;
  }

  boolean namesFile() {
    return output != null;
  }

  void write(Subcommand command, Terminal terminal, Work work) throws IOException {
    if (output == null) {
      Place place = Place.ofStandardOutput(terminal.devices());
      if (place == Place.SCREEN && format != null && !format.isText()) {
        throw command.usageError("A terminal cannot show Arrow or Parquet: use --output or a pipe");
      }
      Results results = new Results(terminal, terminal.out(), place, isExact);
      results.choose(format);
      checkOptions(command, results.format(), place);
      if (rowsOnScreen != null) {
        results.limitRowsOnScreen(rowsOnScreen);
      }
      work.printTo(results);
    } else {
      writeFile(command, terminal, work, output);
    }
  }

  private void writeFile(Subcommand command, Terminal terminal, Work work, Path path)
      throws IOException {
    Matcher name = ENDINGS.matcher(path.toString().toLowerCase(Locale.ROOT));
    Preconditions.checkState(name.matches());
    String extension = Strings.nullToEmpty(name.group(1));
    String compression = Strings.nullToEmpty(name.group(2));
    OutputFormat chosen = choose(command, extension);
    Place place = extension.equals("arrows") ? Place.STREAM_FILE : Place.FILE;
    checkOptions(command, chosen, place);
    if (!compression.isEmpty() && !chosen.isText()) {
      throw command.usageError("Only text is written compressed, so leave out ." + compression);
    }
    ReplacedFile.write(
        path,
        file -> {
          try (OutputStream out = compressed(compression, file)) {
            Results results = new Results(terminal, out, place, isExact);
            results.choose(chosen);
            work.printTo(results);
            if (results.isEmpty()) {
              throw new CommandException("No statement gave a result to write to " + path);
            }
          }
        });
  }

  private void checkOptions(Subcommand command, OutputFormat chosen, Place place) {
    if (isExact && chosen != OutputFormat.CSV) {
      throw command.usageError("--exact goes only with csv. The other formats are always exact.");
    }
    if (rowsOnScreen != null && rowsOnScreen != CountedRows.ALL && place != Place.SCREEN) {
      throw command.usageError("--max-rows is for a terminal. For a file or a pipe, use LIMIT.");
    }
  }

  private OutputFormat choose(Subcommand command, String extension) {
    if (format != null) {
      return format;
    }
    return OutputFormat.of(extension)
        .orElseThrow(
            () -> command.usageError("The name " + output + " tells no --format: give one"));
  }

  private static OutputStream compressed(String compression, OutputStream out) throws IOException {
    return switch (compression) {
      case "gz" -> new GZIPOutputStream(out, BUFFER_BYTES);
      case "zst" -> new ZstdOutputStream(out);
      default -> out;
    };
  }
}
