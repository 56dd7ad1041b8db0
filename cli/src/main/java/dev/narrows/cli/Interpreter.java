package dev.narrows.cli;

import com.google.common.base.Stopwatch;
import dev.narrows.cli.script.Script;
import dev.narrows.cli.script.Step;
import dev.narrows.server.FlightErrors;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import picocli.CommandLine.TypeConversionException;

/** Carries out statements and backslash commands, whether they were typed or read. */
final class Interpreter {
  private static final String HELP =
      """
      End a statement with a semicolon. It may take several lines.

        SHOW TABLES;  or  \\d         List the tables
        DESCRIBE name;  or  \\d name  List a table's columns
        EXPLAIN [ANALYZE] query;     Show how a query runs
        \\format NAME                 table, vertical, csv or json
        \\x [on|off]                  Switch the vertical format, for wide rows
        \\rows N|all                  The most rows that are shown
        \\timing [on|off]             Switch the time after each statement
        \\?  or  help                 Show this help
        \\q  or  exit  or  Ctrl-D     Quit

        Tab      Complete a table, a column, a function or a keyword
        Up       Go back in the history, which Ctrl-R searches
        Ctrl-C   Cancel the query, or drop what has been typed
      """;

  private final Connection connection;
  private final Results results;
  private final Terminal terminal;
  private boolean showsTime;
  private boolean hasQuit;
  private long stepCount;

  Interpreter(Connection connection, Results results, Terminal terminal) {
    this.connection = connection;
    this.results = results;
    this.terminal = terminal;
  }

  static String describe(RuntimeException failure) {
    return String.valueOf(
        failure instanceof CommandException
            ? failure.getMessage()
            : FlightErrors.toFlight(failure).status().description());
  }

  /** Stops at the first failure, and says where that was unless it was the first step. */
  void run(Script script) throws IOException {
    for (Step step = script.next(); step != null; step = hasQuit ? null : script.next()) {
      try {
        run(step);
      } catch (RuntimeException failure) {
        if (stepCount == 1) {
          throw failure;
        }
        throw new CommandException(
            describe(failure) + "\nThe failed statement starts on line " + step.line(), failure);
      }
    }
  }

  void run(Step step) throws IOException {
    stepCount++;
    switch (step) {
      case Step.Sql sql -> query(sql.text(), sql.firstWord().equals("explain"));
      case Step.Command command -> obey(command.name(), command.argument());
    }
  }

  boolean hasRunAnything() {
    return stepCount > 0;
  }

  boolean hasQuit() {
    return hasQuit;
  }

  void showTime() {
    showsTime = true;
  }

  private void query(String sql, boolean isExplain) throws IOException {
    Stopwatch watch = Stopwatch.createStarted();
    results.print(connection, new Statement.Sql(sql), isExplain);
    if (showsTime) {
      terminal.tell("Time: " + spelled(watch.elapsed()));
    }
  }

  private static String spelled(Duration time) {
    return time.toMillis() < 1000
        ? time.toMillis() + " ms"
        : String.format(Locale.ROOT, "%.2f s", time.toMillis() / 1000.0);
  }

  private void obey(String name, String argument) throws IOException {
    switch (name) {
      case "\\q", "\\quit" -> hasQuit = true;
      case "\\?", "\\h", "\\help" -> terminal.tell(HELP);
      case "\\d", "\\dt" ->
          query(
              argument.isEmpty() ? "SHOW TABLES" : "DESCRIBE " + argument, /* isExplain= */ false);
      case "\\format" -> choose(textFormat(argument));
      case "\\x" -> {
        boolean isOn = switched(name, argument, results.format() == OutputFormat.VERTICAL);
        choose(isOn ? OutputFormat.VERTICAL : OutputFormat.TABLE);
      }
      case "\\rows" -> results.limitRowsOnScreen(rowLimit(argument));
      case "\\timing" -> {
        showsTime = switched(name, argument, showsTime);
        confirm("Timing is " + (showsTime ? "on." : "off."));
      }
      default -> throw new CommandException("There is no command " + name + ". \\? lists them.");
    }
  }

  private void choose(OutputFormat format) throws IOException {
    if (!results.canChangeFormat()) {
      throw new CommandException("The format of --output, Arrow or Parquet cannot be changed");
    }
    results.choose(format);
    confirm("The format is " + format.name().toLowerCase(Locale.ROOT) + ".");
  }

  private void confirm(String change) throws IOException {
    if (terminal.devices().errorIsTerminal()) {
      terminal.tell(change);
    }
  }

  private static OutputFormat textFormat(String name) {
    for (OutputFormat format : OutputFormat.values()) {
      if (format.isText() && format.name().equalsIgnoreCase(name)) {
        return format;
      }
    }
    throw new CommandException("\\format takes table, vertical, csv or json");
  }

  private static long rowLimit(String argument) {
    try {
      return new RowLimitConverter().convert(argument);
    } catch (TypeConversionException mistake) {
      throw new CommandException("\\rows takes a number above 0, or all", mistake);
    }
  }

  private static boolean switched(String name, String argument, boolean isOn) {
    return switch (argument.toLowerCase(Locale.ROOT)) {
      case "" -> !isOn;
      case "on" -> true;
      case "off" -> false;
      default -> throw new CommandException(name + " takes on or off");
    };
  }
}
