package dev.narrows.translator.sql.syntax;

import java.util.HashMap;
import java.util.Map;

/** The items of a FROM clause that Calcite's grammar lacks: paths, functions and aliased joins. */
final class FromSpelling extends TokenPass {
  private enum Clause {
    SELECT,
    FROM,
    OTHER
  }

  /** The current clause inside each parenthesis, by its position. */
  private final Map<Integer, Clause> clauses = new HashMap<>();

  private boolean expectsTable;

  FromSpelling(Tokens input) {
    super(input);
  }

  @Override
  boolean respell() {
    boolean isTable = expectsTable;
    track();
    if (isTable && table()) {
      return true;
    }
    if (kind(-1) == TABLESAMPLE && kind(0) == SYSTEM) {
      add(BERNOULLI, "bernoulli");
      return true;
    }
    if (kind(0) == UNNEST) {
      add(IDENTIFIER, token(0).image);
      return true;
    }
    if ((word(0).equals("semi") || word(0).equals("anti")) && kind(1) == JOIN && !isName()) {
      if (kind(-1) != LEFT) {
        add(LEFT, "left");
      }
      add(word(0).equals("semi") ? SEMI : ANTI, token(0).image);
      return true;
    }
    return false;
  }

  private boolean table() {
    if (kind(0) == QUOTED_STRING) {
      add(IDENTIFIER, FileReferences.SCHEMA);
      addNamePart();
    } else if (kind(0) == ONLY || (kind(0) == LATERAL && kind(1) != LPAREN)) {
      // No table has children, and a function is lateral anyway.
      expectsTable = true;
    } else if (kind(0) == ROWS && kind(1) == FROM) {
      add(UNNEST, "unnest");
      position++;
    } else if (isCall()) {
      function();
    } else if (kind(0) == LPAREN && isAliasedJoin()) {
      add(LPAREN, "(");
      add(SELECT, "select");
      add(STAR, "*");
      add(FROM, "from");
    } else {
      return false;
    }
    return true;
  }

  private void addNamePart() {
    add(DOT, ".");
    add(IDENTIFIER, ReadSpelling.unquoted(token(0)));
  }

  private void function() {
    if (ReadSpelling.isRead(word(0))) {
      add(IDENTIFIER, FileReferences.SCHEMA);
      do {
        position += 2;
        addNamePart();
      } while (kind(1) == COMMA);
      position++;
      return;
    }
    add(UNNEST, "unnest");
    add(LPAREN, "(");
    add(IDENTIFIER, token(0).image);
    closeAfter(input.closing(position + 1));
  }

  private boolean isCall() {
    return kind(1) == LPAREN
        && !word(0).isEmpty()
        && switch (kind(0)) {
          case SELECT, VALUES, LATERAL, TABLE -> false;
          default -> true;
        };
  }

  private boolean isAliasedJoin() {
    int end = input.closing(position);
    if (input.kind(end + 1) != AS
        && input.kind(end + 1) != IDENTIFIER
        && input.kind(end + 1) != QUOTED_IDENTIFIER) {
      return false;
    }
    for (int index = position + 1; index < end && input.kind(index) != SELECT; index++) {
      if (input.kind(index) == JOIN) {
        return true;
      }
      index = input.closing(index);
    }
    return false;
  }

  private void track() {
    Clause before = clauses.getOrDefault(opening(), Clause.OTHER);
    Clause clause =
        switch (isName() ? IDENTIFIER : kind(0)) {
          case SELECT -> Clause.SELECT;
          // The word also stands in IS DISTINCT FROM, and in calls such as substring(a FROM b).
          case FROM -> before == Clause.SELECT && kind(-1) != DISTINCT ? Clause.FROM : before;
          case GROUP -> kind(-1) == WITHIN ? before : Clause.OTHER;
          case WITH -> expectsTable ? Clause.OTHER : before;
          case WHERE, HAVING, WINDOW, QUALIFY, ORDER, LIMIT, OFFSET, FETCH, VALUES -> Clause.OTHER;
          default -> before;
        };
    clauses.put(opening(), clause);
    if (kind(0) == LPAREN && expectsTable) {
      clauses.put(position, Clause.FROM);
      return;
    }
    expectsTable =
        clause == Clause.FROM && (before == Clause.SELECT || kind(0) == JOIN || kind(0) == COMMA);
  }
}
