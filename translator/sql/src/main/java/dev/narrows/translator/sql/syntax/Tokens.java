package dev.narrows.translator.sql.syntax;

import dev.narrows.translator.sql.error.Checkpoint;
import dev.narrows.translator.sql.error.Fault;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.parser.babel.SimpleCharStream;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplConstants;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplTokenManager;
import org.apache.calcite.sql.parser.babel.Token;
import org.apache.calcite.sql.parser.babel.TokenMgrError;

/** The tokens of a query, without its closing semicolons. Past either end is the end token. */
final class Tokens implements SqlBabelParserImplConstants {
  private static final int MAX_QUOTED_CHARACTERS = 40;

  static final int MAX_CHARACTERS = 8 << 20;

  private final List<Token> tokens;
  private final Token end;

  private Tokens(List<Token> tokens, Token end) {
    this.tokens = tokens;
    this.end = end;
  }

  static Tokens read(String sql) {
    if (sql.length() > MAX_CHARACTERS) {
      throw Fault.limit("the query is longer than " + MAX_CHARACTERS + " characters");
    }
    // Editors put a byte order mark first. The last newline ends any comment.
    String text = (sql.startsWith("\uFEFF") ? sql.substring(1) : sql) + "\n";
    Characters characters = new Characters(text);
    var lexer = new SqlBabelParserImplTokenManager(characters, DQID);
    List<Token> tokens = new ArrayList<>();
    try {
      for (Token token = lexer.getNextToken(); token.kind != EOF; token = lexer.getNextToken()) {
        Checkpoint.pass();
        if (token.kind == VERTICAL_BAR) {
          token.image = characters.GetImage();
        }
        tokens.add(token);
      }
    } catch (TokenMgrError _) {
      throw Fault.syntax("syntax error: an unexpected character")
          .at(characters.getBeginLine(), characters.getBeginColumn());
    }
    while (!tokens.isEmpty() && tokens.getLast().kind == SEMICOLON) {
      tokens.removeLast();
    }
    if (tokens.isEmpty()) {
      throw Fault.syntax("the query is empty");
    }
    Token end = create(EOF, "", tokens.getLast());
    end.beginLine = end.endLine;
    end.beginColumn = end.endColumn + 1;
    return new Tokens(tokens, end);
  }

  /** A new token that stands where another one does. */
  static Token create(int kind, String image, Token place) {
    Token token = new Token();
    token.kind = kind;
    token.image = image;
    token.beginLine = place.beginLine;
    token.beginColumn = place.beginColumn;
    token.endLine = place.endLine;
    token.endColumn = place.endColumn;
    return token;
  }

  static Fault unexpected(Token token) {
    String what = token.kind == EOF ? "end of the query" : quote(token);
    return Fault.syntax("syntax error: unexpected " + what).at(token.beginLine, token.beginColumn);
  }

  static String quote(Token token) {
    return token.image.length() > MAX_QUOTED_CHARACTERS
        ? '"' + token.image.substring(0, MAX_QUOTED_CHARACTERS) + "...\""
        : '"' + token.image + '"';
  }

  /** Other tokens for the same query. */
  Tokens replacedBy(List<Token> others) {
    return new Tokens(others, end);
  }

  /** All the tokens, and then the end token. */
  List<Token> withEnd() {
    List<Token> all = new ArrayList<>(tokens);
    all.add(end);
    return all;
  }

  /** The position of what closes the parenthesis or bracket at a position; or else the end. */
  int closing(int opening) {
    int depth = 0;
    for (int index = opening; index < size(); index++) {
      switch (kind(index)) {
        case LPAREN, LBRACKET, LBRACE -> depth++;
        case RPAREN, RBRACKET, RBRACE -> depth--;
        default -> {}
      }
      if (depth == 0) {
        return index;
      }
    }
    return size();
  }

  int size() {
    return tokens.size();
  }

  Token get(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : end;
  }

  int kind(int index) {
    return get(index).kind;
  }

  /** The token in lower case if it is a keyword or an unquoted name, or else the empty string. */
  String word(int index) {
    String image = get(index).image;
    boolean isWord =
        !image.isEmpty()
            && Character.isLetter(image.charAt(0))
            && image.indexOf('\'') < 0
            && image.indexOf('"') < 0;
    return isWord ? image.toLowerCase(Locale.ROOT) : "";
  }

  private static final class Characters extends SimpleCharStream {
    Characters(String text) {
      // Left to itself the buffer grows in small steps, which is quadratic for a long token.
      super(new StringReader(text), 1, 1, text.length() + 1);
      setTabSize(1);
    }

    /** Calcite takes // for the start of a comment, and would lose the divisor of 7 // 2. */
    @Override
    public char BeginToken() throws IOException {
      char first = super.BeginToken();
      if (first == '/') {
        char second = readChar();
        if (second == '*') {
          skipComment();
          return ' ';
        }
        if (second == '/') {
          throw Fault.unsupported("the operator //", "/ divides integers without a remainder")
              .at(getBeginLine(), getBeginColumn());
        }
        backup(1);
      }
      // Calcite has no token for # or @, so they get that of |, and keep their own images.
      return first == '#' || first == '@' ? '|' : first;
    }

    /** Comments nest, which Calcite's do not. */
    private void skipComment() {
      try {
        char previous = ' ';
        for (int depth = 1; depth > 0; ) {
          char current = readChar();
          int change = previous == '/' && current == '*' ? 1 : 0;
          if (previous == '*' && current == '/') {
            change = -1;
          }
          depth += change;
          // A character belongs to one mark at most.
          previous = change == 0 ? current : ' ';
        }
      } catch (IOException _) {
        throw Fault.syntax("syntax error: a comment that is never closed")
            .at(getBeginLine(), getBeginColumn());
      }
    }
  }
}
