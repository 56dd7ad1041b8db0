package dev.narrows.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.cli.script.Script;
import java.io.IOException;
import java.util.Map;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReader.Option;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Attributes;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.impl.DumbTerminal;
import org.jline.utils.Signals;

/** Reads statements at a prompt and runs them, until the user quits. */
public final class Shell {
  private static final String PROMPT = "narrows> ";
  private static final String NEXT_LINE_PROMPT = "    ...> ";
  private static final String QUIT = "\\q";
  private static final int HISTORY_ENTRIES = 5000;

  private Shell() {}

  public static void runOnSystemTerminal(Session session, Map<String, String> environment)
      throws IOException {
    try (Terminal terminal =
        TerminalBuilder.builder()
            .system(true)
            .provider(TerminalBuilder.PROP_PROVIDER_FFM)
            .dumb(true)
            .encoding(UTF_8)
            // Asking the terminal about it delays the prompt, and may swallow typed keys.
            .graphemeCluster(false)
            .build()) {
      if (terminal instanceof DumbTerminal) {
        // JLine leaves its signals alone, and Ctrl-C would end the process.
        Signals.register("INT", () -> terminal.raise(Terminal.Signal.INT));
      }
      run(terminal, session, environment);
    }
  }

  public static void run(Terminal terminal, Session session, Map<String, String> environment)
      throws IOException {
    // While a line is being read, JLine puts its own handler in place of this one.
    terminal.handle(Terminal.Signal.INT, _ -> session.cancel());
    try (Names names = new Names(session)) {
      names.prefetch();
      LineReader reader = reader(terminal, names);
      reader.getWidgets().put(LineReader.CALLBACK_INIT, () -> letKeysSignal(terminal));
      try {
        reader.setVariable(LineReader.HISTORY_FILE, HistoryFile.prepare(environment));
      } catch (IOException failure) {
        session.warn("The history will not be kept: " + failure);
      }
      boolean goesOn = true;
      while (goesOn) {
        String typed = read(reader);
        if (!typed.isBlank()) {
          names.standAside();
          goesOn = session.run(typed);
        }
      }
    }
  }

  /** JLine switches that off for each line, and then Ctrl-Z would do nothing. */
  private static boolean letKeysSignal(Terminal terminal) {
    Attributes attributes = terminal.getAttributes();
    attributes.setLocalFlag(Attributes.LocalFlag.ISIG, true);
    terminal.setAttributes(attributes);
    return true;
  }

  private static String read(LineReader reader) {
    try {
      String typed = reader.readLine(PROMPT);
      return Script.quitsInMidStatement(typed) ? QUIT : typed;
    } catch (UserInterruptException _) {
      return "";
    } catch (EndOfFileException _) {
      return QUIT;
    }
  }

  private static LineReader reader(Terminal terminal, Names names) {
    return LineReaderBuilder.builder()
        .terminal(terminal)
        .appName("narrows")
        .parser(new StatementParser())
        .completer(new SqlCompleter(names))
        .variable(LineReader.SECONDARY_PROMPT_PATTERN, NEXT_LINE_PROMPT)
        .variable(LineReader.HISTORY_SIZE, HISTORY_ENTRIES)
        .variable(LineReader.HISTORY_FILE_SIZE, HISTORY_ENTRIES)
        // Or else != would recall history, and backslashes would vanish from strings.
        .option(Option.DISABLE_EVENT_EXPANSION, true)
        .option(Option.HISTORY_IGNORE_SPACE, false)
        .option(Option.CASE_INSENSITIVE, true)
        .option(Option.CASE_INSENSITIVE_SEARCH, true)
        .option(Option.COMPLETE_MATCHER_TYPO, false)
        .build();
  }
}
