package dev.narrows.translator.sql.syntax;

import com.google.common.primitives.Longs;
import dev.narrows.translator.sql.Command;
import dev.narrows.translator.sql.Command.Detail;
import dev.narrows.translator.sql.Command.IfPresent;
import dev.narrows.translator.sql.Command.Kind;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the statements that are not queries. Their grammar is too small to need Calcite's. */
public final class CommandParser {
  private static final Pattern PLAINLY_A_QUERY =
      Pattern.compile("\\s*+(?:select|with)\\b", Pattern.CASE_INSENSITIVE);

  private static final String TIME_ZONE = "timezone";

  private final TokenCursor tokens;

  private CommandParser(String sql) {
    tokens = new TokenCursor(sql);
  }

  public static Command parse(String sql) {
    if (PLAINLY_A_QUERY.matcher(sql).lookingAt()) {
      return new Command.Query(sql);
    }
    CommandParser parser = new CommandParser(sql);
    Optional<Command> command = parser.command();
    command.ifPresent(_ -> parser.tokens.requireEnd());
    return command.orElseGet(() -> new Command.Query(sql));
  }

  private Optional<Command> command() {
    return Optional.ofNullable(
        switch (tokens.nextWord()) {
          case "explain" -> explain();
          case "describe", "desc" -> describe();
          case "show" -> show();
          case "set" -> set();
          case "reset" -> new Command.Set(settingName(), Optional.empty());
          case "create" -> create();
          case "drop" -> drop();
          case "cancel" -> cancel();
          default -> null;
        });
  }

  private Command explain() {
    boolean analyzes = tokens.accept("analyze") || tokens.accept("analyse");
    boolean isPage = false;
    if (tokens.accept("(", "analyze") || tokens.accept("(", "analyse")) {
      analyzes = true;
      isPage = tokens.accept(",", "format", "html");
      tokens.require(")");
    } else if (tokens.accept("verbose") || tokens.accept("(", "format")) {
      throw Fault.unsupported(
          "this option of EXPLAIN", "write EXPLAIN ANALYZE or EXPLAIN (ANALYZE, FORMAT HTML)");
    }
    Detail detail = isPage ? Detail.ANALYSIS_PAGE : analyzes ? Detail.ANALYSIS : Detail.PLAN;
    return new Command.Explain(tokens.rest(""), detail);
  }

  private Command describe() {
    return new Command.Describe(tokens.rest(tokens.isAtQuery() ? "" : "SELECT * FROM "));
  }

  private Command show() {
    return tokens.accept("tables")
        ? new Command.ShowTables()
        : new Command.ShowSetting(settingName());
  }

  private Command set() {
    var _ = tokens.accept("session");
    String name = settingName();
    var _ = tokens.accept("to") || tokens.accept("=");
    boolean resets = tokens.accept("default") || tokens.accept("local");
    return new Command.Set(name, resets ? Optional.empty() : Optional.of(tokens.value()));
  }

  private String settingName() {
    return tokens.accept("time", "zone") ? TIME_ZONE : tokens.name();
  }

  private Command create() {
    boolean replaces = tokens.accept("or", "replace");
    boolean temporary = tokens.accept("temp") || tokens.accept("temporary");
    Kind kind = kind("CREATE");
    boolean keeps = !replaces && tokens.accept("if", "not", "exists");
    List<String> name = tokens.names(".");
    if (kind == Kind.TABLE && !tokens.has("as")) {
      throw Fault.unsupported(
          "CREATE TABLE without AS and a query", "make the table from a query, or upload it");
    }
    List<String> columns = List.of();
    if (tokens.accept("(")) {
      columns = tokens.names(",");
      tokens.require(")");
    }
    tokens.require("as");
    IfPresent ifPresent = replaces ? IfPresent.REPLACE : keeps ? IfPresent.KEEP : IfPresent.FAIL;
    return new Command.Create(kind, temporary, name, columns, tokens.rest(""), ifPresent);
  }

  private Command drop() {
    Kind kind = kind("DROP");
    boolean mayBeMissing = tokens.accept("if", "exists");
    return new Command.Drop(kind, tokens.names("."), mayBeMissing);
  }

  private Kind kind(String verb) {
    String word = tokens.nextWord();
    return switch (word) {
      case "table" -> Kind.TABLE;
      case "view" -> Kind.VIEW;
      default ->
          throw Fault.unsupported(
              (verb + " " + word.toUpperCase(Locale.ROOT)).strip(),
              "there are only temporary tables and views");
    };
  }

  private Command cancel() {
    tokens.require("query");
    Long id = Longs.tryParse(tokens.value());
    if (id == null) {
      throw Fault.syntax("syntax error: CANCEL QUERY takes an id from system.queries");
    }
    return new Command.CancelQuery(id);
  }
}
