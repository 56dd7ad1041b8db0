package dev.narrows.translator.sql.syntax;

import java.util.List;
import java.util.function.Function;

/**
 * Respells PostgreSQL's syntax in forms that Calcite's grammar has. It works on tokens and not on
 * text, so that errors keep their positions.
 */
final class TokenRewriter {
  /** Each pass reads what the one before it wrote. */
  private static final List<Function<Tokens, TokenPass>> PASSES =
      List.of(
          ReadSpelling::new,
          NestedSpelling::new,
          // These come first, because they know their words by the kinds that the lexer gave them.
          DatetimeSpelling::new,
          TypeSpelling::new,
          ZoneSpelling::new,
          ExpressionSpelling::new,
          AggregateSpelling::new,
          WordSpelling::new,
          OperatorSpelling::new,
          SelectSpelling::new,
          JoinSpelling::new,
          FromSpelling::new,
          LimitSpelling::new,
          ClauseSpelling::new,
          NameSpelling::new,
          WindowSpelling::new);

  private TokenRewriter() {}

  static Tokens rewrite(Tokens query) {
    Tokens tokens = query;
    for (Function<Tokens, TokenPass> pass : PASSES) {
      tokens = pass.apply(tokens).run();
    }
    return tokens;
  }
}
