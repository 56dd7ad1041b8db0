package dev.narrows.cli;

import dev.narrows.cli.script.Script;
import dev.narrows.cli.script.Step;
import dev.narrows.cli.shell.Session;
import dev.narrows.server.session.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/** Runs what is typed in the shell. A failure is reported, and the shell goes on. */
final class ShellSession implements Session {
  private final Connection connection;
  private final Terminal terminal;
  private final Interpreter interpreter;
  private volatile boolean isCancelled;

  ShellSession(Connection connection, Results results, Terminal terminal) {
    this.connection = connection;
    this.terminal = terminal;
    this.interpreter = new Interpreter(connection, results, terminal);
    interpreter.showTime();
    results.nameLimit("\\rows");
  }

  @Override
  public boolean run(String typed) throws IOException {
    isCancelled = false;
    Script script = new Script(typed);
    try {
      for (Step step = next(script); step != null; step = next(script)) {
        interpreter.run(step);
      }
    } catch (RuntimeException failure) {
      // The terminal has echoed ^C, so that line is ended first.
      terminal.tell(isCancelled ? "\nCancelled" : "Error: " + Interpreter.describe(failure));
    }
    return !interpreter.hasQuit();
  }

  private @Nullable Step next(Script script) {
    try {
      return isCancelled || interpreter.hasQuit() ? null : script.next();
    } catch (IOException mistake) {
      throw new CommandException(String.valueOf(mistake.getMessage()), mistake);
    }
  }

  @Override
  public void cancel() {
    isCancelled = true;
    connection.cancel();
  }

  @Override
  public void warn(String message) throws IOException {
    terminal.tell(message);
  }

  @Override
  public List<String> values(String sql) throws IOException {
    List<String> values = new ArrayList<>();
    connection.query(
        new Statement.Sql(sql),
        (batch, next) -> {
          while (next.getAsBoolean()) {
            for (int row = 0; row < batch.getRowCount(); row++) {
              values.add(String.valueOf(ValueText.of(batch.getVector(0), row)));
            }
          }
        });
    return showable(values);
  }

  @Override
  public List<String> columnNames(String sql) throws IOException {
    List<String> names = new ArrayList<>();
    connection.query(
        new Statement.Sql(sql),
        (batch, _) ->
            batch.getSchema().getFields().stream().map(Field::getName).forEach(names::add));
    return showable(names);
  }

  /** The list of completions would give a name's control characters to the terminal. */
  private static List<String> showable(List<String> names) {
    return names.stream().filter(name -> Terminal.visible(name).equals(name)).toList();
  }
}
