package dev.narrows.translator.sql.analysis;

import com.google.common.io.Files;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.algebra.FileScan;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.algebra.TypeConversion;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.error.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;

/** The catalog as one query sees it. Each table is asked for once, so its uses agree. */
final class Tables {
  private final SqlCatalog catalog;
  private final RelOptCluster cluster;
  private final Map<List<String>, CatalogEntry> entries = new HashMap<>();
  private final Map<CatalogEntry.Table, NamedRelation> scans = new HashMap<>();
  private final Map<FileReference, NamedRelation> fileScans = new HashMap<>();

  Tables(SqlCatalog catalog, RelOptCluster cluster) {
    this.catalog = catalog;
    this.cluster = cluster;
  }

  /** The full name is what the written one stands for. */
  CatalogEntry find(List<String> fullName, SqlIdentifier name, Environment environment) {
    try {
      return entries.computeIfAbsent(fullName, catalog::find);
    } catch (RuntimeException failure) {
      String last = fullName.getLast();
      List<String> known = new ArrayList<>(catalog.tableNames());
      environment.allCommonTables().forEach(table -> known.add(table.name()));
      boolean exists = !Names.matching(last, known, Function.identity()).isEmpty();
      throw placed(failure, exists ? "" : Spelling.suggestion(last, known), name);
    }
  }

  NamedRelation scan(CatalogEntry.Table table) {
    return scans.computeIfAbsent(table, this::read);
  }

  NamedRelation scanFiles(FileReference files, SqlNode place) {
    try {
      return fileScans.computeIfAbsent(files, this::readFiles);
    } catch (RuntimeException failure) {
      throw placed(failure, "", place);
    }
  }

  /**
   * What qualifies the columns of files that have no alias: the last name without its extension.
   */
  static String defaultAlias(String location) {
    String stem =
        Files.getNameWithoutExtension(location.replaceFirst("(?i)\\.(gz|gzip|zstd?)$", ""));
    return stem.isEmpty() || stem.contains("*") ? location : stem;
  }

  private RuntimeException placed(RuntimeException failure, String suggestion, SqlNode place) {
    return failure instanceof Fault
        ? failure
        : catalog.withDetail(failure, Fault.invalid(suggestion).at(place).describe());
  }

  private NamedRelation read(CatalogEntry.Table table) {
    RelDataType row = TypeConversion.ofRow(table.columns());
    return new NamedRelation(Relations.scan(cluster, table.name(), row), row.getFieldNames());
  }

  private NamedRelation readFiles(FileReference files) {
    RelDataType row = TypeConversion.ofRow(catalog.fileSchema(files));
    return new NamedRelation(new FileScan(cluster, files, row), row.getFieldNames());
  }
}
