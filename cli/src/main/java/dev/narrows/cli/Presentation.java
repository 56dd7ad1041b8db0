package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.function.Supplier;

/**
 * How one result is written.
 *
 * @param isStream Arrow has one form for a pipe, and one for a file
 * @param screenWidth empty where the output is not a terminal
 * @param limitSetting what the user changes to see more rows
 */
record Presentation(
    OutputFormat format,
    boolean isExact,
    boolean isStream,
    Supplier<OptionalInt> screenWidth,
    long rowLimit,
    String limitSetting) {
  /** A table with every row and every character. */
  static final Presentation WHOLE_TABLE =
      new Presentation(OutputFormat.TABLE, false, true, OptionalInt::empty, CountedRows.ALL, "");

  ResultPrinter printerTo(OutputStream out) {
    return (batch, next) -> {
      CountedRows rows = new CountedRows(batch, next, rowLimit);
      formatPrinter(out).print(batch, rows);
      if (rows.leftAnyOut()) {
        out.write("(%s; %s shows more)\n".formatted(rows.summary(), limitSetting).getBytes(UTF_8));
      } else if (format.isAligned()) {
        out.write("(%s)\n".formatted(rows.summary()).getBytes(UTF_8));
      }
      out.flush();
    };
  }

  private ResultPrinter formatPrinter(OutputStream out) throws IOException {
    OptionalInt width = screenWidth.get();
    OutputStream text = width.isPresent() ? new VisibleOutput(out) : out;
    return switch (format) {
      case TABLE -> new TablePrinter(Terminal.writerTo(out), width);
      case VERTICAL -> new VerticalPrinter(Terminal.writerTo(out), width);
      case CSV -> new CsvPrinter(text, /* defusesFormulas= */ !isExact);
      case JSON -> new JsonPrinter(text);
      case ARROW -> new ArrowPrinter(out, isStream);
      case PARQUET -> new ParquetPrinter(out);
    };
  }
}
