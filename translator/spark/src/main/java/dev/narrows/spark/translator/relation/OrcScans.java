package dev.narrows.spark.translator.relation;

import dev.narrows.extensions.proto.SparkScan;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampType;

/** The cases in which only Spark's own reader of ORC will do. */
final class OrcScans {
  /** These change which column is read, or what becomes of a damaged one. */
  private static final List<String> OPTIONS =
      List.of(
          "orc.force.positional.evolution",
          "orc.skip.corrupt.data",
          "hive.exec.orc.skip.corrupt.data",
          "orc.key.provider",
          "orc.filter.plugin");

  private OrcScans() {}

  /** Throws {@link Unsupported}. */
  static SparkScan.Builder rules(HadoopFsRelation relation, StructType columns) {
    OPTIONS.forEach(
        option -> Unsupported.when(Scans.isSet(relation, option), "The option " + option));
    if (!relation.sparkSession().sessionState().conf().orcFilterPushDown()) {
      throw new Unsupported(
          "Narrows relies on the statistics in files. Set spark.sql.orc.filterPushdown=true");
    }
    requireOfOrc(columns);
    return SparkScan.newBuilder().setOrc(true);
  }

  /** Spark writes its other types as integers, and notes beside them what they stand for. */
  private static void requireOfOrc(DataType type) {
    Unsupported.when(
        !(type instanceof NumericType
            || type instanceof BooleanType
            || type instanceof StringType
            || type instanceof BinaryType
            || type instanceof DateType
            || type instanceof TimestampType
            || type instanceof StructType
            || type instanceof ArrayType
            || type instanceof MapType),
        "An ORC column of the type " + type.simpleString());
    Types.members(type).forEach(OrcScans::requireOfOrc);
  }
}
