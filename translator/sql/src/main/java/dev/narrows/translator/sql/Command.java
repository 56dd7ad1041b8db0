package dev.narrows.translator.sql;

import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.syntax.CommandParser;
import java.util.List;
import java.util.Optional;

/**
 * One SQL statement. Only a query becomes a plan; the others are for the translator's caller to
 * carry out. A query inside one keeps its lines and columns, so that errors point at the right
 * place.
 */
public sealed interface Command {
  /**
   * Anything that is no other command is a query, whose faults are found when it is translated.
   *
   * @throws SqlException if it is a faulty command
   */
  static Command parse(String sql) {
    try {
      return CommandParser.parse(sql);
    } catch (Fault fault) {
      throw fault.toException();
    }
  }

  record Query(String sql) implements Command {}

  record Explain(String query, Detail detail) implements Command {}

  /** How much EXPLAIN tells. All but the first run the query. */
  enum Detail {
    PLAN,
    ANALYSIS,
    ANALYSIS_PAGE
  }

  /** The columns of a query's result. */
  record Describe(String query) implements Command {}

  record ShowTables() implements Command {}

  record ShowSetting(String name) implements Command {}

  record CancelQuery(long id) implements Command {}

  /** A command that gives no rows, and changes its session. */
  sealed interface Change extends Command {}

  /** Without a value, the setting goes back to its default. */
  record Set(String name, Optional<String> value) implements Change {}

  /** The columns are other names for the query's first ones. */
  record Create(
      Kind kind,
      boolean temporary,
      List<String> name,
      List<String> columns,
      String query,
      IfPresent ifPresent)
      implements Change {}

  record Drop(Kind kind, List<String> name, boolean mayBeMissing) implements Change {}

  enum Kind {
    TABLE,
    VIEW
  }

  /** What to do where a name is taken. */
  enum IfPresent {
    FAIL,
    KEEP,
    REPLACE
  }
}
