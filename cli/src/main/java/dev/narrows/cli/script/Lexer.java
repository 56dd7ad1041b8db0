package dev.narrows.cli.script;

import dev.narrows.cli.script.Token.Kind;
import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Reads tokens by PostgreSQL's rules. It never reads past a semicolon, so a statement in a pipe can
 * run before the next one is written.
 */
public final class Lexer {
  /** Well past the longest query that the engine takes. It bounds what an open quote can hold. */
  static final int MOST_CHARACTERS = 16 << 20;

  private static final int END = -1;
  private static final int UNREAD = -2;

  private final Reader in;
  private final StringBuilder text = new StringBuilder();
  private int ahead = UNREAD;

  Lexer(Reader in) {
    this.in = in;
  }

  public static List<Token> tokens(String sql) {
    Lexer lexer = new Lexer(new StringReader(sql));
    List<Token> tokens = new ArrayList<>();
    try {
      for (Token token = lexer.next(); token != null; token = lexer.next()) {
        tokens.add(token);
      }
    } catch (IOException tooLong) {
      throw new UncheckedIOException(tooLong);
    }
    return tokens;
  }

  static void checkLength(CharSequence text) throws IOException {
    if (text.length() > MOST_CHARACTERS) {
      throw new IOException(
          "A statement is longer than %s characters. Is a quote or a semicolon missing?"
              .formatted(MOST_CHARACTERS));
    }
  }

  @Nullable Token next() throws IOException {
    text.setLength(0);
    int first = take();
    return switch (first) {
      case END -> null;
      case '\'' -> token(Kind.STRING, takeQuoted('\'', /* hasEscapes= */ false));
      case '"' -> token(Kind.QUOTED_NAME, takeQuoted('"', /* hasEscapes= */ false));
      case '$' -> afterDollar();
      case '\\' -> restOfLine(Kind.COMMAND);
      case '-' -> takeIf('-') ? restOfLine(Kind.COMMENT) : token(Kind.SYMBOL);
      case '/' -> takeIf('*') ? token(Kind.COMMENT, takeComment()) : token(Kind.SYMBOL);
      default -> {
        if ((first == 'e' || first == 'E') && takeIf('\'')) {
          yield token(Kind.STRING, takeQuoted('\'', /* hasEscapes= */ true));
        }
        if (!isLetterOrDigit(first)) {
          yield token(isSpace(first) ? Kind.SPACE : Kind.SYMBOL);
        }
        takeWhile(character -> isLetterOrDigit(character) || character == '$');
        yield token(Kind.WORD);
      }
    };
  }

  private Token restOfLine(Kind kind) throws IOException {
    takeWhile(character -> character != '\n' && character != '\r');
    return token(kind);
  }

  private boolean takeQuoted(char quote, boolean hasEscapes) throws IOException {
    for (int character = take(); character != END; character = take()) {
      if (hasEscapes && character == '\\') {
        take();
      } else if (character == quote && !takeIf(quote)) {
        return true;
      }
    }
    return false;
  }

  private boolean takeComment() throws IOException {
    int depth = 1;
    for (int character = take(); character != END; character = take()) {
      if (character == '/' && takeIf('*')) {
        depth++;
      } else if (character == '*' && takeIf('/') && --depth == 0) {
        return true;
      }
    }
    return false;
  }

  /** A string such as {@code $tag$text$tag$}, or else a parameter. */
  private Token afterDollar() throws IOException {
    boolean isParameter = Character.isDigit(peek());
    takeWhile(Lexer::isLetterOrDigit);
    if (isParameter || !takeIf('$')) {
      return token(Kind.WORD);
    }
    String delimiter = text.toString();
    int matched = 0;
    for (int character = take(); character != END; character = take()) {
      if (character != delimiter.charAt(matched)) {
        matched = character == '$' ? 1 : 0;
      } else if (++matched == delimiter.length()) {
        return token(Kind.STRING);
      }
    }
    return token(Kind.STRING, /* isClosed= */ false);
  }

  /** Editors put a byte order mark at the start of a file, and {@code cat} joins such files. */
  private static boolean isSpace(int character) {
    return Character.isWhitespace(character) || character == 0xfeff;
  }

  private static boolean isLetterOrDigit(int character) {
    return Character.isLetterOrDigit(character)
        || character == '_'
        || (character > Byte.MAX_VALUE && !isSpace(character));
  }

  private Token token(Kind kind) {
    return token(kind, /* isClosed= */ true);
  }

  private Token token(Kind kind, boolean isClosed) {
    return new Token(kind, text.toString(), isClosed);
  }

  private void takeWhile(IntPredicate belongs) throws IOException {
    while (peek() != END && belongs.test(peek())) {
      take();
    }
  }

  private boolean takeIf(char expected) throws IOException {
    return peek() == expected && take() == expected;
  }

  private int take() throws IOException {
    int character = peek();
    if (character != END) {
      ahead = UNREAD;
      checkLength(text.append((char) character));
    }
    return character;
  }

  private int peek() throws IOException {
    if (ahead == UNREAD) {
      ahead = in.read();
    }
    return ahead;
  }
}
