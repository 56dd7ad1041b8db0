package dev.narrows.cli;

import dev.narrows.fixtures.progress.ProgressBar;
import dev.narrows.server.session.Statement;
import java.io.BufferedOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.jspecify.annotations.Nullable;

/** Runs statements under a progress bar, and writes their rows in turn to one place. */
final class Results {
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long USUAL_ROWS_ON_SCREEN = 100;

  /** Where the rows go. */
  enum Place {
    SCREEN,
    PIPE,
    /** Standard output, sent to a file by the user's shell. */
    REDIRECTION,
    FILE,
    /** A file whose name asks for Arrow's streaming form. */
    STREAM_FILE;

    static Place ofStandardOutput(Devices devices) {
      if (devices.outputIsTerminal()) {
        return SCREEN;
      }
      return devices.outputIsFile() ? REDIRECTION : PIPE;
    }
  }

  private final Terminal terminal;
  private final OutputStream target;
  private final Place place;
  private final boolean isExact;
  private @Nullable OutputFormat chosenFormat;
  private long rowsOnScreen = USUAL_ROWS_ON_SCREEN;
  private String limitSetting = "--max-rows";
  private boolean isEmpty = true;

  Results(Terminal terminal, OutputStream target, Place place, boolean isExact) {
    this.terminal = terminal;
    this.target = target;
    this.place = place;
    this.isExact = isExact;
  }

  OutputFormat format() {
    if (chosenFormat != null) {
      return chosenFormat;
    }
    return place == Place.SCREEN ? OutputFormat.TABLE : OutputFormat.CSV;
  }

  void choose(@Nullable OutputFormat format) {
    chosenFormat = format;
  }

  boolean canChangeFormat() {
    return format().isText() && place != Place.FILE && place != Place.STREAM_FILE;
  }

  void limitRowsOnScreen(long rows) {
    rowsOnScreen = rows;
  }

  /** Names the way to change the limit, for the note under a result that was cut short. */
  void nameLimit(String setting) {
    limitSetting = setting;
  }

  /** Whether no statement has given a result, not even one without rows. */
  boolean isEmpty() {
    return isEmpty;
  }

  void print(Connection connection, Statement statement) throws IOException {
    print(connection, statement, /* isExplain= */ false);
  }

  void print(Connection connection, Statement statement, boolean isExplain) throws IOException {
    boolean isPlainPlan = isExplain && (chosenFormat == null || chosenFormat.isAligned());
    Presentation presentation = presentation();
    try (ProgressBar bar = terminal.showProgress("Running", connection::progress)) {
      OutputStream out = new BufferedOutputStream(inPlaceOf(bar), BUFFER_BYTES);
      ResultPrinter printer =
          isPlainPlan ? new PlanPrinter(Terminal.writerTo(out)) : presentation.printerTo(out);
      connection.query(statement, (batch, next) -> printIfAny(printer, batch, next));
    }
  }

  private void printIfAny(ResultPrinter printer, VectorSchemaRoot batch, BooleanSupplier next)
      throws IOException {
    if (batch.getSchema().getFields().isEmpty()) {
      while (next.getAsBoolean()) {
        // The statement may yet fail.
      }
      return;
    }
    if (!isEmpty && !format().isText()) {
      throw new CommandException("Arrow and Parquet hold one result, and this would be a second");
    }
    isEmpty = false;
    printer.print(batch, next);
  }

  private Presentation presentation() {
    if (place != Place.SCREEN) {
      // What reads a pipe is a program, and a file may be opened in a spreadsheet.
      boolean isForProgram = place == Place.PIPE && chosenFormat == null;
      return new Presentation(
          format(),
          isExact || isForProgram,
          place != Place.FILE,
          OptionalInt::empty,
          CountedRows.ALL,
          "");
    }
    // The terminal answers while the query is planned.
    Supplier<OptionalInt> width =
        CompletableFuture.supplyAsync(
                () -> OptionalInt.of(terminal.devices().screenWidth().getAsInt()))
            ::join;
    return new Presentation(
        format(), isExact, /* isStream= */ true, width, rowsOnScreen, limitSetting);
  }

  /** The bar gives way to the first rows, since even a pipe may lead to the same screen. */
  private OutputStream inPlaceOf(ProgressBar bar) {
    if (place != Place.SCREEN && place != Place.PIPE) {
      return target;
    }
    return new FilterOutputStream(target) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        bar.close();
        target.write(bytes, offset, length);
      }
    };
  }
}
