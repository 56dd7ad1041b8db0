package dev.narrows.spark.translator.relation;

import dev.narrows.extensions.proto.SparkScan;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.parquet.ParquetOptions;
import org.apache.spark.sql.execution.datasources.parquet.ParquetUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's settings for Parquet, and the cases in which only its own reader will do. */
final class ParquetScans {
  private static final String NULL_STRUCTS =
      "spark.sql.legacy.parquet.returnNullStructIfAllFieldsMissing";

  private ParquetScans() {}

  /** Throws {@link Unsupported}. */
  static SparkScan.Builder rules(HadoopFsRelation relation, StructType columns) {
    SQLConf conf = relation.sparkSession().sessionState().conf();
    // This is how users read files whose statistics are wrong.
    if (!conf.parquetFilterPushDown()) {
      throw new Unsupported(
          "Narrows relies on the statistics in files. Set spark.sql.parquet.filterPushdown=true");
    }
    Unsupported.when(Scans.isSet(relation, "parquet.crypto.factory.class"), "Parquet encryption");
    requireReadable(columns, conf);
    ParquetOptions options = new ParquetOptions(relation.options(), conf);
    SparkScan.Builder rules =
        SparkScan.newBuilder()
            .setWithoutWidening(!Release.SPARK_4_0.isReached())
            .setDatetimeRebase(rebase(options.datetimeRebaseModeInRead()))
            .setInt96Rebase(rebase(options.int96RebaseModeInRead()));
    if (conf.isParquetINT96TimestampConversion()) {
      rules.setInt96Zone(DateTimeUtils.getZoneId(conf.sessionLocalTimeZone()).getId());
    }
    return rules;
  }

  private static void requireReadable(StructType columns, SQLConf conf) {
    for (StructField column : columns.fields()) {
      Unsupported.when(
          column.name().equals(ParquetFileFormat.ROW_INDEX_TEMPORARY_COLUMN_NAME()),
          "A column of row indexes");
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

  private static SparkScan.Rebase rebase(String mode) {
    return Stream.of(SparkScan.Rebase.values())
        .filter(known -> known.name().equals(mode))
        .findFirst()
        .orElseThrow(() -> Unsupported.of("An unknown rebase mode"));
  }
}
