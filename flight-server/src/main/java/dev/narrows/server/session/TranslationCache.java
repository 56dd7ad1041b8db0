package dev.narrows.server.session;

import com.google.common.base.Suppliers;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.protobuf.ByteString;
import dev.narrows.executor.Engine;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.SqlTranslator;
import io.substrait.proto.Expression.Literal;
import io.substrait.proto.NamedStruct;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The plans of recent SQL texts, each used only while the catalog answers as it did then. */
final class TranslationCache {
  private static final int CAPACITY_BYTES = 8 << 20;

  /** Loading the translator takes a second, which those who send only plans never spend. */
  private static final Supplier<SqlTranslator> TRANSLATOR =
      Suppliers.memoize(() -> new SqlTranslator(Runnable::run));

  /** Measured on long IN lists and VALUES. */
  private static final long BYTES_PER_TOKEN = 600;

  /** The lexer keeps a line and a column for each. */
  private static final long BYTES_PER_CHARACTER = 12;

  private static final long BYTES_PER_PARAMETER_BYTE = 40;

  /** Even a short plan comes with the schemas of its tables. */
  private static final int LEAST_WEIGHT = CAPACITY_BYTES / 4096;

  private static final Pattern TOKEN = Pattern.compile("'[^']*+'?|\\w++|\\S");

  private record Key(String sql, List<Literal> parameters, ZoneId zone) {}

  private record Translation(ByteString plan, Answers answers) {}

  private final Cache<Key, Translation> translations =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CAPACITY_BYTES)
          .weigher(TranslationCache::weight)
          .build();

  ByteString get(String sql, List<Literal> parameters, Lookup tables, Engine engine) {
    Key key = new Key(sql, parameters, tables.zone());
    Translation cached = translations.getIfPresent(key);
    if (cached != null && cached.answers().stillHold(tables)) {
      return cached.plan();
    }
    Answers answers = new Answers();
    SqlCatalog catalog = answers.recordFrom(tables);
    ByteString plan =
        engine.plan(
            planningBytes(sql) + BYTES_PER_PARAMETER_BYTE * size(parameters),
            () ->
                TRANSLATOR
                    .get()
                    .translate(sql, parameters, catalog, Cancellation::check)
                    .toByteString());
    if (answers.areReusable()) {
      translations.put(key, new Translation(plan, answers));
    }
    return plan;
  }

  static NamedStruct parameters(String sql, Lookup tables, Engine engine) {
    // Drivers prepare every statement, and few have parameters.
    if (sql.indexOf('?') < 0 && sql.indexOf('$') < 0) {
      return NamedStruct.getDefaultInstance();
    }
    SqlCatalog catalog = new Answers().recordFrom(tables);
    return engine.plan(
        planningBytes(sql), () -> TRANSLATOR.get().parameters(sql, catalog, Cancellation::check));
  }

  /** Tokens are roughly words, numbers, strings and marks. */
  private static long planningBytes(String sql) {
    long tokens = TOKEN.matcher(sql).results().count();
    return BYTES_PER_TOKEN * tokens + BYTES_PER_CHARACTER * sql.length();
  }

  private static int weight(Key key, Translation translation) {
    int bytes = key.sql().length() + size(key.parameters()) + translation.plan().size();
    return Math.max(bytes + translation.answers().viewLength(), LEAST_WEIGHT);
  }

  private static int size(List<Literal> parameters) {
    return parameters.stream().mapToInt(Literal::getSerializedSize).sum();
  }
}
