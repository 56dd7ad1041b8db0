package dev.narrows.translator.sql.syntax;

import dev.narrows.translator.sql.error.Checkpoint;
import dev.narrows.translator.sql.error.Fault;
import java.io.StringReader;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.babel.ParseException;
import org.apache.calcite.sql.parser.babel.SimpleCharStream;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplTokenManager;
import org.apache.calcite.sql.parser.babel.Token;
import org.apache.calcite.sql.validate.SqlAbstractConformance;

/** Calcite's Babel parser, fed with tokens that have been put into its own dialect. */
public final class QueryParser extends SqlBabelParserImpl {
  /**
   * The table that is put in where a SELECT has no FROM, but has clauses that Calcite allows only
   * after one.
   */
  public static final String NO_TABLE = "(no table)";

  private final Replay tokens;

  private QueryParser(Replay tokens) {
    super(tokens);
    this.tokens = tokens;
    setQuotedCasing(Casing.UNCHANGED);
    setUnquotedCasing(Casing.UNCHANGED);
    setIdentifierMaxLength(Tokens.MAX_CHARACTERS);
    setConformance(new Conformance());
  }

  /** A query, and the numbers of its parameters. */
  public record Parsed(SqlNode query, ParameterNumbers parameters) {}

  public static Parsed parse(String sql) {
    Tokens tokens = Tokens.read(sql);
    TokenChecks.check(tokens);
    ParameterNumbers parameters = new ParameterNumbers(tokens);
    Tokens respelled = parameters.withQuestionMarks(TokenRewriter.rewrite(tokens));
    return new Parsed(new QueryParser(new Replay(respelled.withEnd())).query(), parameters);
  }

  private SqlNode query() {
    try {
      return SqlStmtEof();
    } catch (ParseException _) {
      throw Tokens.unexpected(tokens.furthest());
    } catch (CalciteContextException exception) {
      Throwable cause = Objects.requireNonNullElse(exception.getCause(), exception);
      throw explain(String.valueOf(cause.getMessage()))
          .at(exception.getPosLine(), exception.getPosColumn());
    } catch (CalciteException | IllegalArgumentException exception) {
      throw Fault.syntax("syntax error: " + exception.getMessage())
          .at(token.beginLine, token.beginColumn);
    }
  }

  /** Names the features that the grammar knows, only to reject them. */
  private static Fault explain(String complaint) {
    return switch (complaint) {
      case "ORDER BY unexpected" ->
          Fault.invalid("ORDER BY inside a call needs an aggregate function");

      case "Non-query expression encountered in illegal context" ->
          Fault.syntax("syntax error: a query starts with SELECT, WITH or VALUES");
      default -> Fault.syntax("syntax error: " + complaint);
    };
  }

  /** Skips the costly search for every token that could have come next. */
  @Override
  public ParseException generateParseException() {
    return new ParseException();
  }

  private static final class Replay extends SqlBabelParserImplTokenManager {
    private final List<Token> tokens;
    private int position;

    Replay(List<Token> tokens) {
      super(new SimpleCharStream(new StringReader(""), 1, 1, 1));
      this.tokens = tokens;
    }

    /** Where the last of the parser's attempts to look ahead gave up. */
    Token furthest() {
      return tokens.get(position - 1);
    }

    @Override
    public Token getNextToken() {
      Checkpoint.pass();
      return position < tokens.size()
          ? tokens.get(position++)
          : Tokens.create(EOF, "", tokens.getLast());
    }
  }

  private static final class Conformance extends SqlAbstractConformance {
    @Override
    public boolean isBangEqualAllowed() {
      return true;
    }

    @Override
    public boolean isPercentRemainderAllowed() {
      return true;
    }

    @Override
    public boolean isOffsetLimitAllowed() {
      return true;
    }

    @Override
    public boolean allowExplicitRowValueConstructor() {
      return true;
    }

    @Override
    public boolean allowPluralTimeUnits() {
      return true;
    }
  }
}
