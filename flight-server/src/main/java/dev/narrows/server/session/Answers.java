package dev.narrows.server.session;

import com.google.common.collect.Maps;
import dev.narrows.executor.error.QueryException;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import io.substrait.proto.NamedStruct;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that one translation learned about its session. */
final class Answers {
  private final Map<List<String>, CatalogEntry> entries = new LinkedHashMap<>();
  private final Map<FileReference, NamedStruct> fileSchemas = new HashMap<>();
  private boolean toldTimeOrUser;

  SqlCatalog recordFrom(Lookup tables) {
    return new SqlCatalog() {
      // Only the message of a failure needs them, and a failure is not kept.
      @Override
      public List<String> tableNames() {
        return tables.plainNames();
      }

      @Override
      public CatalogEntry find(List<String> name) {
        return entries.computeIfAbsent(name, tables::find);
      }

      @Override
      public NamedStruct fileSchema(FileReference files) {
        return fileSchemas.computeIfAbsent(files, tables::fileSchema);
      }

      @Override
      public RuntimeException withDetail(RuntimeException failure, String detail) {
        return failure instanceof QueryException query
            ? new QueryException(query.code(), query.getMessage() + detail, query)
            : failure;
      }

      @Override
      public ZoneId timeZone() {
        return tables.zone();
      }

      @Override
      public String user() {
        toldTimeOrUser = true;
        return tables.user();
      }

      @Override
      public String version() {
        return "Narrows " + SqlEngine.version();
      }

      @Override
      public Instant now() {
        toldTimeOrUser = true;
        return Instant.now();
      }
    };
  }

  boolean areReusable() {
    return !toldTimeOrUser;
  }

  /** The characters that these keep in memory, beyond the schemas. */
  int viewLength() {
    return entries.values().stream()
        .mapToInt(entry -> entry instanceof CatalogEntry.View view ? view.query().length() : 0)
        .sum();
  }

  /** In the order of asking, since another session's view may name what this one must not see. */
  boolean stillHold(Lookup tables) {
    try {
      return entries.keySet().stream().allMatch(name -> tables.find(name).equals(entries.get(name)))
          && fileSchemas.equals(Maps.asMap(fileSchemas.keySet(), tables::fileSchema));
    } catch (QueryException _) {
      // Translating fails likewise, and says where in the query.
      return false;
    }
  }
}
