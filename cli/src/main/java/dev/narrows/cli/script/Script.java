package dev.narrows.cli.script;

import com.google.common.base.CharMatcher;
import dev.narrows.cli.script.Token.Kind;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads statements and commands in turn, and holds one at a time. */
public final class Script {
  /** These need no backslash, where they stand alone. */
  private static final Map<String, String> COMMAND_WORDS =
      Map.of("exit", "\\q", "quit", "\\q", "help", "\\?");

  private static final CharMatcher COMMAND_ENDING =
      CharMatcher.whitespace().or(CharMatcher.is(';'));

  private final Lexer lexer;
  private int line = 1;
  private boolean isAtStart = true;

  public Script(Reader in) {
    this.lexer = new Lexer(in);
  }

  public Script(String text) {
    this(new StringReader(text));
  }

  /** Whether what was typed can run, or else needs another line. */
  public static boolean isComplete(String typed) {
    List<Token> tokens = Lexer.tokens(typed);
    int pending = 0;
    String lastWord = "";
    for (Token token : tokens) {
      if (token.kind() == Kind.COMMAND || token.keyword().equals(";")) {
        pending = 0;
      } else if (!token.isBlank() || !token.isClosed()) {
        pending++;
        lastWord = token.keyword();
      }
    }
    return pending == 0 || (pending == 1 && COMMAND_WORDS.containsKey(lastWord));
  }

  /** Whether the text is the start of one statement, and then {@code \q}. */
  public static boolean quitsInMidStatement(String typed) {
    List<Token> tokens = Lexer.tokens(typed).stream().filter(token -> !token.isBlank()).toList();
    return tokens.size() > 1
        && tokens.stream().noneMatch(token -> token.keyword().equals(";"))
        && tokens.getLast().kind() == Kind.COMMAND
        && command(tokens.getLast(), 0).name().equals("\\q");
  }

  /** Null at the end. The last statement needs no semicolon, and empty ones are skipped. */
  public @Nullable Step next() throws IOException {
    // The first keeps what is before it, so that its errors count lines as its file does.
    StringBuilder text = new StringBuilder();
    Token first = read();
    while (first != null && isBetweenStatements(first)) {
      isAtStart &= first.isBlank();
      Lexer.checkLength(text.append(isAtStart ? first.text().replace('\ufeff', ' ') : ""));
      first = read();
    }
    if (first == null) {
      return null;
    }
    if (!isAtStart) {
      text.setLength(0);
    }
    isAtStart = false;
    int start = line - lineEnds(first);
    return first.kind() == Kind.COMMAND ? command(first, start) : statement(first, start, text);
  }

  private static boolean isBetweenStatements(Token token) {
    return (token.isBlank() && token.isClosed()) || token.keyword().equals(";");
  }

  private Step statement(Token first, int start, StringBuilder text) throws IOException {
    String commandName = COMMAND_WORDS.get(first.keyword());
    text.append(first.text());
    for (Token token = read(); token != null && !token.keyword().equals(";"); token = read()) {
      if (commandName != null && token.text().equals("\n")) {
        break;
      }
      if (token.kind() == Kind.COMMAND) {
        throw new IOException(
            "End the statement with a semicolon before " + command(token, line).name());
      }
      if (!token.isBlank()) {
        commandName = null;
      }
      Lexer.checkLength(text.append(token.text()));
    }
    return commandName != null
        ? new Step.Command(commandName, "", start)
        : new Step.Sql(text.toString(), first.keyword(), start);
  }

  private static Step.Command command(Token token, int line) {
    String[] parts = COMMAND_ENDING.trimTrailingFrom(token.text()).split("\\s+", 2);
    return new Step.Command(parts[0], parts.length > 1 ? parts[1] : "", line);
  }

  private @Nullable Token read() throws IOException {
    Token token = lexer.next();
    if (token != null) {
      line += lineEnds(token);
    }
    return token;
  }

  private static int lineEnds(Token token) {
    return CharMatcher.is('\n').countIn(token.text());
  }
}
