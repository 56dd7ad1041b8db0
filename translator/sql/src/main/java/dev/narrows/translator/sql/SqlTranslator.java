package dev.narrows.translator.sql;

import dev.narrows.translator.sql.analysis.NamedRelation;
import dev.narrows.translator.sql.analysis.QueryAnalyzer;
import dev.narrows.translator.sql.error.Checkpoint;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.ParameterValues;
import dev.narrows.translator.sql.function.Placeholders;
import dev.narrows.translator.sql.function.TimeZones;
import dev.narrows.translator.sql.substrait.PlanWriter;
import dev.narrows.translator.sql.substrait.Schemas;
import dev.narrows.translator.sql.syntax.ParameterNumbers;
import dev.narrows.translator.sql.syntax.QueryParser;
import io.substrait.proto.Expression.Literal;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.Plan;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Translates SQL queries to Substrait plans. It is safe to share between threads. */
public final class SqlTranslator {
  /** Calcite's parser recurses once for each operator of a chain, too deep for a usual stack. */
  private static final Executor DEEP_STACKS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("sql-translator-", 0).daemon().stackSize(64L << 20).factory());

  private final Executor threads;

  public SqlTranslator() {
    this(DEEP_STACKS);
  }

  /** For a caller that has threads with stacks of 64 MB, and so saves a change of thread. */
  public SqlTranslator(Executor deepStacks) {
    threads = deepStacks;
  }

  /**
   * Translates one query. The same text, schemas and time always give the same bytes.
   *
   * @throws SqlException if the query is faulty, unsupported or past a limit
   */
  public Plan translate(String sql, SqlCatalog catalog) {
    return translate(sql, List.of(), catalog, () -> {});
  }

  /**
   * Translates a query with these values for its parameters.
   *
   * @param check is called at every token and node, and stops the translation by throwing
   */
  public Plan translate(String sql, List<Literal> values, SqlCatalog catalog, Runnable check) {
    return run(catalog, check, () -> plan(QueryParser.parse(sql), values, catalog));
  }

  /** The types that suit a query's parameters. Values of other types may do as well. */
  public NamedStruct parameters(String sql, SqlCatalog catalog, Runnable check) {
    return run(catalog, check, () -> parameters(QueryParser.parse(sql), catalog));
  }

  private <T> T run(SqlCatalog catalog, Runnable check, Supplier<T> step) {
    try {
      return CompletableFuture.supplyAsync(
              () -> Checkpoint.under(check, () -> TimeZones.under(catalog.timeZone(), step)),
              threads)
          .join();
    } catch (CompletionException exception) {
      throw switch (exception.getCause()) {
        case Fault fault -> fault.toException();
        case RuntimeException cause -> cause;
        case null, default -> exception;
      };
    }
  }

  private static Plan plan(QueryParser.Parsed parsed, List<Literal> values, SqlCatalog catalog) {
    ParameterNumbers numbers = parsed.parameters();
    if (values.size() != numbers.count()) {
      throw Fault.invalid(
          "the query has %d parameter%s, and values were given for %d"
              .formatted(numbers.count(), numbers.count() == 1 ? "" : "s", values.size()));
    }
    NamedRelation query =
        QueryAnalyzer.analyze(
            parsed.query(),
            catalog,
            parameter -> ParameterValues.of(values.get(numbers.indexOf(parameter))));
    return PlanWriter.write(query.relation(), query.names());
  }

  private static NamedStruct parameters(QueryParser.Parsed parsed, SqlCatalog catalog) {
    ParameterNumbers numbers = parsed.parameters();
    Placeholders placeholders = new Placeholders();
    placeholders.watch(
        () ->
            QueryAnalyzer.analyze(
                parsed.query(),
                catalog,
                parameter -> placeholders.standIn(numbers.indexOf(parameter))));
    return Schemas.ofParameters(
        IntStream.range(0, numbers.count()).mapToObj(placeholders::typeOf).toList());
  }
}
