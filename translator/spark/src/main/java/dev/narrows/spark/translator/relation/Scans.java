package dev.narrows.spark.translator.relation;

import dev.narrows.extensions.proto.SparkScan;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Since40;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.orc.OrcFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Decides which of Spark's file scans the engine can do exactly, and finds their files. */
public final class Scans {
  private static final String SERVER = "spark.narrows.server";

  private Scans() {}

  /** A scan of some of the relation's columns, or of none. Throws {@link Unsupported}. */
  public static FileScan of(HadoopFsRelation relation, List<Attribute> columns) {
    SQLConf conf = relation.sparkSession().sessionState().conf();
    boolean isOrc = relation.fileFormat() instanceof OrcFileFormat;
    requirePlainFiles(relation, isOrc ? OrcFileFormat.class : ParquetFileFormat.class);
    if (DeltaTables.isDelta(relation.fileFormat())) {
      DeltaTables.requirePlain(relation.fileFormat(), columns);
    }
    ScanColumns table = new ScanColumns(relation, columns, conf.caseSensitiveAnalysis());
    for (StructField column : table.readFromFiles().fields()) {
      Unsupported.when(
          column.metadata().contains("EXISTS_DEFAULT"), "A column with a default value");
    }
    SparkScan.Builder files =
        isOrc
            ? OrcScans.rules(relation, table.readFromFiles())
            : ParquetScans.rules(relation, table.readFromFiles());
    files
        .setDataSchema(table.dataSchema())
        .setPartitionSchema(table.partitionSchema())
        .setCaseSensitive(conf.caseSensitiveAnalysis());
    return new FileScan(
        table.baseSchema(), files.build(), table.partitionColumns(), access(relation));
  }

  /** What plans call the format of a relation that can be scanned. */
  public static String formatOf(HadoopFsRelation relation) {
    return relation.fileFormat() instanceof OrcFileFormat ? "orc" : "parquet";
  }

  /** Whether the option is set for the read, the session or Hadoop. */
  static boolean isSet(HadoopFsRelation relation, String option) {
    return relation.options().contains(option)
        || relation.sparkSession().sessionState().conf().contains(option)
        || relation.sparkSession().sparkContext().hadoopConfiguration().get(option) != null;
  }

  /** For a scan that Spark may have to take over, by skipping as many rows as have been given. */
  public static void requireResumable(HadoopFsRelation relation) {
    if (new FileSourceOptions(relation.options()).ignoreMissingFiles()) {
      throw new Unsupported(
          "Spark could not take over a partition whose files vanish. Set ignoreMissingFiles=false");
    }
  }

  /**
   * The whole files that Spark's listing leaves, the largest first, as Spark reads them. Filters
   * that wait for a subquery prune nothing here, and are left to the caller.
   */
  public static List<PartitionedFile> files(
      HadoopFsRelation relation, List<Expression> partitionFilters, List<Expression> dataFilters) {
    List<PartitionedFile> files = new ArrayList<>();
    for (PartitionDirectory folder :
        Scala.list(relation.location().listFiles(known(partitionFilters), known(dataFilters)))) {
      for (FileStatusWithMetadata file : Scala.list(folder.files())) {
        if (DeltaTables.isDelta(relation.fileFormat())) {
          DeltaTables.requireAllRows(relation.fileFormat(), file);
        }
        if (file.getLen() > 0) {
          files.add(Since40.wholeFile(file, folder.values()));
        }
      }
    }
    files.sort(Comparator.comparingLong(PartitionedFile::length).reversed());
    return files;
  }

  /** Null if the server opens all the files itself. */
  private static @Nullable FileAccess access(HadoopFsRelation relation) {
    List<URI> roots =
        Scala.list(relation.location().rootPaths()).stream().map(Path::toUri).toList();
    boolean isShared = !relation.sparkSession().sparkContext().conf().get(SERVER, "").isBlank();
    roots.forEach(root -> FileScan.requireReachable(root, !isShared));
    // A catalog or a log may name files that are not under the table's root.
    boolean allLocal =
        relation.location() instanceof InMemoryFileIndex
            && roots.stream().allMatch(FileScan::isLocal);
    return isShared || allLocal ? null : FileAccess.of(relation);
  }

  private static Seq<Expression> known(List<Expression> filters) {
    return Scala.seq(
        filters.stream()
            .filter(Expression::deterministic)
            .filter(filter -> !filter.containsPattern(TreePattern.PLAN_EXPRESSION()))
            .toList());
  }

  private static void requirePlainFiles(HadoopFsRelation relation, Class<?> plain) {
    FileFormat format = relation.fileFormat();
    Unsupported.when(!plain.isInstance(format), "A scan of " + format + " files");
    // A subclass may leave rows out or rename columns.
    Unsupported.when(
        format.getClass() != plain && !DeltaTables.isDelta(format),
        "A scan through " + format.getClass().getSimpleName());
    if (new FileSourceOptions(relation.options()).ignoreCorruptFiles()) {
      throw new Unsupported(
          "Only Spark knows which rows of a damaged file it keeps. Set ignoreCorruptFiles=false");
    }
  }
}
