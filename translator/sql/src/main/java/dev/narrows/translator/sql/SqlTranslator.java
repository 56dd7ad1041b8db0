package dev.narrows.translator.sql;

import dev.narrows.translator.sql.analysis.NamedRelation;
import dev.narrows.translator.sql.analysis.QueryAnalyzer;
import dev.narrows.translator.sql.error.Checkpoint;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.TimeZones;
import dev.narrows.translator.sql.substrait.PlanWriter;
import dev.narrows.translator.sql.syntax.QueryParser;
import io.substrait.proto.Plan;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Translates SQL queries to Substrait plans. It is safe to share between threads. */
public final class SqlTranslator {
  /** Calcite's parser recurses once for each operator of a chain, too deep for a usual stack. */
  private static final Executor DEEP_STACKS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("sql-translator-", 0).daemon().stackSize(64L << 20).factory());

  /**
   * Translates one query. The same text, schemas and time always give the same bytes.
   *
   * @throws SqlException if the query is faulty, unsupported or past a limit
   */
  public Plan translate(String sql, SqlCatalog catalog) {
    return translate(sql, catalog, () -> {});
  }

  /** The check is called at every token and node, and stops the translation by throwing. */
  public Plan translate(String sql, SqlCatalog catalog, Runnable check) {
    try {
      return CompletableFuture.supplyAsync(
              () -> Checkpoint.under(check, () -> plan(sql, catalog)), DEEP_STACKS)
          .join();
    } catch (CompletionException exception) {
      throw switch (exception.getCause()) {
        case Fault fault -> new SqlException(fault.kind(), fault.describe());
        case RuntimeException cause -> cause;
        case null, default -> exception;
      };
    }
  }

  private static Plan plan(String sql, SqlCatalog catalog) {
    return TimeZones.under(
        catalog.timeZone(),
        () -> {
          NamedRelation query = QueryAnalyzer.analyze(QueryParser.parse(sql), catalog);
          return PlanWriter.write(query.relation(), query.names());
        });
  }
}
