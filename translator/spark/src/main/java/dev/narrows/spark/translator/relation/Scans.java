package dev.narrows.spark.translator.relation;

import dev.narrows.extensions.proto.SparkParquet;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import dev.narrows.spark.translator.version.Since40;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.FileSourceOptions;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.datasources.FileFormat;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Decides which of Spark's file scans the engine can do exactly, and finds their files. */
public final class Scans {
  private static final String DECRYPTION = "parquet.crypto.factory.class";
  private static final String SERVER = "spark.narrows.server";
  private static final String NULL_STRUCTS =
      "spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing";

  private Scans() {}

  /** A scan of some of the relation's columns, or of none. Throws {@link Unsupported}. */
  public static ParquetScan of(HadoopFsRelation relation, List<Attribute> columns) {
    SQLConf conf = relation.sparkSession().sessionState().conf();
    requirePlainParquet(relation, conf);
    if (DeltaTables.isDelta(relation.fileFormat())) {
      DeltaTables.requirePlain(relation.fileFormat(), columns);
    }
    ScanColumns table = new ScanColumns(relation, columns, conf.caseSensitiveAnalysis());
    requireReadable(table.readFromFiles(), conf);

    ParquetOptions options = new ParquetOptions(relation.options(), conf);
    SparkParquet.Builder files =
        SparkParquet.newBuilder()
            .setDataSchema(table.dataSchema())
            .setPartitionSchema(table.partitionSchema())
            .setCaseSensitive(conf.caseSensitiveAnalysis())
            .setWithoutWidening(!Release.SPARK_4_0.isReached())
            .setDatetimeRebase(rebase(options.datetimeRebaseModeInRead()))
            .setInt96Rebase(rebase(options.int96RebaseModeInRead()));
    if (conf.isParquetINT96TimestampConversion()) {
      files.setInt96Zone(DateTimeUtils.getZoneId(conf.sessionLocalTimeZone()).getId());
    }
    return new ParquetScan(
        table.baseSchema(), files.build(), table.partitionColumns(), access(relation));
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
    roots.forEach(root -> ParquetScan.requireReachable(root, !isShared));
    // A catalog or a log may name files that are not under the table's root.
    boolean allLocal =
        relation.location() instanceof InMemoryFileIndex
            && roots.stream().allMatch(ParquetScan::isLocal);
    return isShared || allLocal ? null : FileAccess.of(relation);
  }

  private static Seq<Expression> known(List<Expression> filters) {
    return Scala.seq(
        filters.stream()
            .filter(Expression::deterministic)
            .filter(filter -> !filter.containsPattern(TreePattern.PLAN_EXPRESSION()))
            .toList());
  }

  private static void requirePlainParquet(HadoopFsRelation relation, SQLConf conf) {
    FileFormat format = relation.fileFormat();
    Unsupported.when(!(format instanceof ParquetFileFormat), "A scan of " + format + " files");
    // A subclass may leave rows out or rename columns.
    Unsupported.when(
        format.getClass() != ParquetFileFormat.class && !DeltaTables.isDelta(format),
        "A scan through " + format.getClass().getSimpleName());

    if (new FileSourceOptions(relation.options()).ignoreCorruptFiles()) {
      throw new Unsupported(
          "Only Spark knows which rows of a damaged file it keeps. Set ignoreCorruptFiles=false");
    }
    // This is how users read files whose statistics are wrong.
    if (!conf.parquetFilterPushDown()) {
      throw new Unsupported(
          "Narrows relies on the statistics in files. Set spark.sql.parquet.filterPushdown=true");
    }
    Unsupported.when(
        relation.options().contains(DECRYPTION)
            || conf.contains(DECRYPTION)
            || relation.sparkSession().sparkContext().hadoopConfiguration().get(DECRYPTION) != null,
        "Parquet encryption");
  }

  private static void requireReadable(StructType columns, SQLConf conf) {
    for (StructField column : columns.fields()) {
      Unsupported.when(
          column.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME()),
          "A column of row indexes");
      Unsupported.when(
          column.metadata().contains("EXISTS_DEFAULT"), "A column with a default value");
      requireReadable(column.dataType(), conf);
    }
    Unsupported.when(ParquetUtils.hasFieldIds(columns), "A schema with Parquet field ids");
    if (!ParquetUtils.isBatchReadSupportedForSchema(conf, columns)) {
      throw new Unsupported(
          "Spark's row reader converts Parquet values in its own way: leave"
              + " spark.sql.parquet.enableVectorizedReader and"
              + " spark.sql.parquet.enableNestedColumnVectorizedReader on");
    }
  }

  private static void requireReadable(DataType type, SQLConf conf) {
    Unsupported.when(type instanceof NullType, "A Parquet column of the type void");
    if (type instanceof StructType struct) {
      Unsupported.when(VariantMetadata.isVariantStruct(struct), "The type variant");
      Unsupported.when(
          Boolean.parseBoolean(conf.getConfString(NULL_STRUCTS, "false")),
          "Reading structs with " + NULL_STRUCTS);
    }
    Types.members(type).forEach(member -> requireReadable(member, conf));
  }

  private static SparkParquet.Rebase rebase(String mode) {
    return Stream.of(SparkParquet.Rebase.values())
        .filter(known -> known.name().equals(mode))
        .findFirst()
        .orElseThrow(() -> Unsupported.of("An unknown rebase mode"));
  }
}
