package dev.narrows.cli.shell;

import dev.narrows.cli.script.Lexer;
import dev.narrows.cli.script.Token;
import dev.narrows.cli.script.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What stands around the cursor, in a statement that is only half written.
 *
 * @param typed the name, string, comment or command that ends at the cursor, or an empty word
 * @param before the statement's tokens before that, without the blank ones
 * @param after those after the cursor
 */
record Surroundings(Token typed, List<Token> before, List<Token> after) {
  private static final Token NOTHING = new Token(Kind.WORD, "", /* isClosed= */ true);
  private static final String IN_FROM = "list of tables";
  private static final Set<String> BEFORE_A_TABLE = Set.of("from", "join", "describe", "table");
  private static final Set<String> FUNCTIONS_WITH_FROM =
      Set.of("extract", "substring", "trim", "overlay");
  private static final Set<String> OTHER_CLAUSES =
      Set.of("select", "where", "group", "having", "order", "limit", "window", "qualify", "values");

  /** A table or a quoted path that the statement reads, and the name by which it goes there. */
  record Source(Token table, String alias) {}

  static Surroundings of(String text, int cursor) {
    List<Token> before = new ArrayList<>(Lexer.tokens(text.substring(0, cursor)));
    Token typed = NOTHING;
    if (!before.isEmpty() && !Set.of(Kind.SPACE, Kind.SYMBOL).contains(before.getLast().kind())) {
      typed = before.removeLast();
    }
    if (typed.kind() == Kind.COMMAND && typed.text().startsWith("\\d ")) {
      String statement = "DESCRIBE" + typed.text().substring("\\d".length());
      return of(statement, statement.length());
    }
    // An open quote would swallow the rest of the statement.
    String rest = text.substring(cursor);
    boolean skipsQuote = !typed.isClosed() && rest.startsWith("\"");
    List<Token> after = Lexer.tokens(skipsQuote ? rest.substring(1) : rest);
    return new Surroundings(typed, untilEnd(before.reversed()).reversed(), untilEnd(after));
  }

  private static List<Token> untilEnd(List<Token> tokens) {
    return tokens.stream()
        .takeWhile(token -> !token.keyword().equals(";") && token.kind() != Kind.COMMAND)
        .filter(token -> !token.isBlank())
        .toList();
  }

  /** The name before the dot that the typed word follows. */
  Optional<String> qualifier() {
    return before.size() >= 2 && before.getLast().keyword().equals(".")
        ? Optional.of(before.get(before.size() - 2).name())
        : Optional.empty();
  }

  boolean wantsTable() {
    return placesOfTables(before).contains(before.size());
  }

  List<Source> sources() {
    List<Token> tokens = new ArrayList<>(before);
    tokens.add(typed);
    tokens.addAll(after);
    List<Source> sources = new ArrayList<>();
    for (int place : placesOfTables(tokens)) {
      int index = at(tokens, place + 1).keyword().equals(".") ? place + 2 : place;
      Token table = at(tokens, index);
      Token alias = at(tokens, index + (at(tokens, index + 1).keyword().equals("as") ? 2 : 1));
      boolean isTable = table.isName() || table.kind() == Kind.STRING;
      if (isTable && table.isClosed() && !table.equals(NOTHING)) {
        boolean hasAlias =
            alias.isName() && !alias.equals(NOTHING) && !Keywords.contains(alias.keyword());
        sources.add(new Source(table, hasAlias ? alias.name() : table.name()));
      }
    }
    return sources;
  }

  /** Follows the clause at each depth of parentheses, since a comma in FROM leads to a table. */
  private static List<Integer> placesOfTables(List<Token> tokens) {
    List<Integer> places = new ArrayList<>();
    Deque<String> outerClauses = new ArrayDeque<>();
    String clause = "";
    for (int index = 0; index < tokens.size(); index++) {
      String word = tokens.get(index).keyword();
      String previous = at(tokens, index - 1).keyword();
      if (word.equals("(")) {
        outerClauses.push(clause);
        clause = previous;
      } else if (word.equals(")")) {
        clause = outerClauses.isEmpty() ? "" : outerClauses.pop();
      } else if (OTHER_CLAUSES.contains(word)) {
        clause = word;
      } else if (word.equals(",") ? clause.equals(IN_FROM) : leadsToTable(word, previous, clause)) {
        clause = IN_FROM;
        places.add(index + 1);
      }
    }
    return places;
  }

  private static boolean leadsToTable(String word, String previous, String clause) {
    return BEFORE_A_TABLE.contains(word)
        && !previous.equals("distinct")
        && !FUNCTIONS_WITH_FROM.contains(clause);
  }

  private static Token at(List<Token> tokens, int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index) : NOTHING;
  }
}
