package dev.narrows.spark.translator.version;

import com.google.common.base.Utf8;
import java.util.OptionalInt;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.immutable.Seq;

/** The calls that Spark 4.0 added or changed, as 3.5 has them. */
public final class Since40 {
  private Since40() {}

  public static boolean isValidUtf8(UTF8String text) {
    return Utf8.isWellFormed(text.getBytes());
  }

  public static boolean comparesBytes(StringType type) {
    return true;
  }

  public static OptionalInt unicodeOfIcu() {
    return OptionalInt.empty();
  }

  public static boolean isStreaming(FileSourceScanExec scan) {
    return scan.logicalLink().exists(LogicalPlan::isStreaming);
  }

  public static Option<Object> prefersLeast(Mode mode) {
    return Option.empty();
  }

  public static Aggregate withResults(Aggregate aggregate, Seq<NamedExpression> results) {
    return new Aggregate(aggregate.groupingExpressions(), results, aggregate.child());
  }

  /** Spark's own method for this changes between the releases of 3.5. */
  public static PartitionedFile wholeFile(FileStatusWithMetadata file, InternalRow partition) {
    return new PartitionedFile(
        partition,
        SparkPath.fromPath(file.getPath()),
        0,
        file.getLen(),
        new String[0],
        file.getModificationTime(),
        file.getLen(),
        file.metadata());
  }

  public static EvalPythonEvaluatorFactory pythonRunner(ArrowEvalPythonExec operator) {
    return new EvalPythonEvaluatorFactory(operator);
  }
}
