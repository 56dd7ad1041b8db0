package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.Namespace;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.algebra.Literals;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.jspecify.annotations.Nullable;

/** Who is asking, and where: what database tools ask when they connect. */
final class SessionValues implements CallForms {
  private final SqlCatalog catalog;

  SessionValues(ExpressionAnalyzer expressions) {
    catalog = expressions.queries().catalog();
  }

  /** What a keyword in lower case stands for, or null if it is none of these. */
  static @Nullable RexNode named(String keyword, SqlCatalog catalog) {
    return switch (keyword) {
      case "user", "current_user", "session_user" -> Literals.text(catalog.user());
      case "current_schema" -> Literals.text(Namespace.PUBLIC.sqlName());
      case "current_catalog" -> Literals.text(Namespace.CATALOG);
      default -> null;
    };
  }

  @Override
  public @Nullable RexNode analyze(SqlCall call) {
    if (call.operandCount() > 0) {
      return null;
    }
    String function = Names.ofFunction(call);
    return switch (function) {
      case "version" -> Literals.text(catalog.version());
      case "current_database" -> Literals.text(Namespace.CATALOG);
      default -> named(function, catalog);
    };
  }
}
