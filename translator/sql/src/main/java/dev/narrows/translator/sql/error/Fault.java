package dev.narrows.translator.sql.error;

import dev.narrows.translator.sql.SqlException;
import dev.narrows.translator.sql.SqlException.Kind;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlLibraryOperators;

/**
 * Something wrong with a query. Code that works on types doesn't know where in the text it is, so
 * the position is added on the way out, by the innermost caller that knows one.
 */
public final class Fault extends RuntimeException {
  private final Kind kind;
  private int line;
  private int column;

  private Fault(Kind kind, String message) {
    super(message);
    this.kind = kind;
  }

  public static Fault syntax(String message) {
    return new Fault(Kind.SYNTAX, message);
  }

  public static Fault invalid(String message) {
    return new Fault(Kind.INVALID_QUERY, message);
  }

  public static Fault unsupported(String feature) {
    return new Fault(Kind.UNSUPPORTED, feature + " is not supported");
  }

  public static Fault unsupported(String feature, String remedy) {
    return new Fault(Kind.UNSUPPORTED, feature + " is not supported; " + remedy);
  }

  public static Fault limit(String message) {
    return new Fault(Kind.LIMIT_EXCEEDED, message);
  }

  /** Runs a step, and places any fault that it finds at a node. */
  public static <T> T within(SqlNode node, Supplier<T> step) {
    try {
      return step.get();
    } catch (Fault fault) {
      throw fault.at(node);
    }
  }

  public Fault at(SqlNode node) {
    // The parser places a cast with :: before the whole expression that it is in.
    if (node instanceof SqlCall call && call.getOperator().equals(SqlLibraryOperators.INFIX_CAST)) {
      return at(call.<SqlNode>operand(0));
    }
    return at(node.getParserPosition().getLineNum(), node.getParserPosition().getColumnNum());
  }

  /** Sets the position, unless there is one already. */
  public Fault at(int line, int column) {
    if (this.line == 0) {
      this.line = line;
      this.column = column;
    }
    return this;
  }

  /** This fault, with the known name that is nearest to the one that it is about. */
  public Fault suggesting(String unknown, Collection<String> known) {
    return new Fault(kind, getMessage() + Spelling.suggestion(unknown, known)).at(line, column);
  }

  /** This fault without its position, which is in a text that the user is not looking at. */
  public Fault inView(String view) {
    return new Fault(kind, getMessage() + ", in the view " + view);
  }

  /** The form in which it leaves the translator. */
  public SqlException toException() {
    return new SqlException(kind, describe());
  }

  public Kind kind() {
    return kind;
  }

  public String describe() {
    return getMessage() + (line == 0 ? "" : " (line " + line + ", column " + column + ")");
  }
}
