package dev.narrows.server;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import com.google.protobuf.ByteString;
import dev.narrows.executor.Engine;
import dev.narrows.executor.Snapshot;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.SqlTranslator;
import io.substrait.proto.NamedStruct;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The plans of recent SQL texts, each used only while the catalog answers as it did then. */
final class TranslationCache {
  private static final int CAPACITY_BYTES = 8 << 20;

  /** Loading the translator takes a second, which those who send only plans never spend. */
  private static final Supplier<SqlTranslator> TRANSLATOR = Suppliers.memoize(SqlTranslator::new);

  /** Measured on long IN lists and VALUES. */
  private static final long BYTES_PER_TOKEN = 600;

  /** The lexer keeps a line and a column for each. */
  private static final long BYTES_PER_CHARACTER = 12;

  private static final Pattern TOKEN = Pattern.compile("'[^']*+'?|\\w++|\\S");

  private record Translation(ByteString plan, Answers answers) {}

  private final Cache<String, Translation> translations =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY_BYTES)
          .weigher((String sql, Translation value) -> sql.length() + value.plan().size())
          .build();

  ByteString get(String sql, Snapshot tables, Engine engine) {
    Translation cached = translations.getIfPresent(sql);
    if (cached != null && cached.answers().stillHold(tables)) {
      return cached.plan();
    }
    Answers answers = new Answers();
    Cancellation cancellation = Cancellation.current();
    SqlCatalog catalog = answers.recordFrom(tables, cancellation);
    ByteString plan =
        engine.plan(
            BYTES_PER_TOKEN * countTokens(sql) + BYTES_PER_CHARACTER * sql.length(),
            () ->
                TRANSLATOR
                    .get()
                    .translate(sql, catalog, cancellation::failIfCancelled)
                    .toByteString());
    if (!answers.toldTime) {
      translations.put(sql, new Translation(plan, answers));
    }
    return plan;
  }

  /** Roughly: words, numbers, strings and marks. */
  private static long countTokens(String sql) {
    return TOKEN.matcher(sql).results().count();
  }

  /** All that one translation learned about the tables. */
  private static final class Answers {
    private final Map<String, NamedStruct> tableSchemas = new HashMap<>();
    private final Map<FileReference, NamedStruct> fileSchemas = new HashMap<>();
    private final Map<String, String> spellings = new HashMap<>();
    private boolean toldTime;

    /** The translator asks from a thread of its own. */
    SqlCatalog recordFrom(Snapshot tables, Cancellation cancellation) {
      return new SqlCatalog() {
        // Only the message of a failure needs them, and a failure is not kept.
        @Override
        public List<String> tableNames() {
          return tables.tableNames();
        }

        @Override
        public String spelling(String name) {
          return spellings.computeIfAbsent(name, tables::tableName);
        }

        @Override
        public NamedStruct schema(String name) {
          return cancellation.call(() -> tableSchemas.computeIfAbsent(name, tables::tableSchema));
        }

        @Override
        public NamedStruct fileSchema(FileReference files) {
          return cancellation.call(
              () -> fileSchemas.computeIfAbsent(files, _ -> schemaOf(files, tables)));
        }

        @Override
        public RuntimeException withDetail(RuntimeException failure, String detail) {
          return failure instanceof QueryException query
              ? new QueryException(query.code(), query.getMessage() + detail, query)
              : failure;
        }

        @Override
        public Instant now() {
          toldTime = true;
          return Instant.now();
        }
      };
    }

    /** Fails as translating would if one of the tables can or may no longer be read. */
    boolean stillHold(Snapshot tables) {
      return spellings.equals(Maps.asMap(spellings.keySet(), tables::tableName))
          && tableSchemas.equals(Maps.asMap(tableSchemas.keySet(), tables::tableSchema))
          && fileSchemas.equals(Maps.asMap(fileSchemas.keySet(), files -> schemaOf(files, tables)));
    }

    private static NamedStruct schemaOf(FileReference files, Snapshot tables) {
      return tables.fileSchema(files.location(), files.options());
    }
  }
}
