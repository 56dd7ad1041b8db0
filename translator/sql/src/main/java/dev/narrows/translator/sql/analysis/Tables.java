package dev.narrows.translator.sql.analysis;

import com.google.common.io.Files;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.algebra.FileScan;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.algebra.TypeConversion;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.error.Spelling;
import dev.narrows.translator.sql.substrait.PlanWriter;
import io.substrait.extension.ExtensionCollector;
import io.substrait.type.NamedStruct;
import io.substrait.type.proto.ProtoTypeConverter;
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
  private final Map<String, NamedRelation> scans = new HashMap<>();
  private final Map<FileReference, NamedRelation> fileScans = new HashMap<>();

  Tables(SqlCatalog catalog, RelOptCluster cluster) {
    this.catalog = catalog;
    this.cluster = cluster;
  }

  NamedRelation scan(SqlIdentifier name, Environment environment) {
    try {
      return scans.computeIfAbsent(name.getSimple(), this::read);
    } catch (RuntimeException failure) {
      List<String> known = new ArrayList<>(catalog.tableNames());
      environment.allCommonTables().forEach(table -> known.add(table.name()));
      boolean exists = !Names.matching(name.getSimple(), known, Function.identity()).isEmpty();
      throw placed(failure, exists ? "" : Spelling.suggestion(name.getSimple(), known), name);
    }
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

  private NamedRelation read(String name) {
    RelDataType row = rowType(catalog.schema(name));
    return new NamedRelation(
        Relations.scan(cluster, catalog.spelling(name), row), row.getFieldNames());
  }

  private NamedRelation readFiles(FileReference files) {
    RelDataType row = rowType(catalog.fileSchema(files));
    return new NamedRelation(new FileScan(cluster, files, row), row.getFieldNames());
  }

  private static RelDataType rowType(io.substrait.proto.NamedStruct columns) {
    var types =
        new ProtoTypeConverter(
            new ExtensionCollector(PlanWriter.NO_EXTENSIONS), PlanWriter.NO_EXTENSIONS);
    NamedStruct schema = NamedStruct.fromProto(columns, types);
    return TypeConversion.ofRow(schema.struct(), schema.names());
  }
}
