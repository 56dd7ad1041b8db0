package dev.narrows.spark.translator.version;

import com.ibm.icu.lang.UCharacter;
import java.util.OptionalInt;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.PartitionedFileUtil;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.execution.python.EvalPythonEvaluatorFactory;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.collection.immutable.Seq;

/** The calls that Spark 4.0 added or changed. {@code spark-versions/before-4.0} has its twin. */
public final class Since40 {
  private Since40() {}

  public static boolean isValidUtf8(UTF8String text) {
    return text.isValid();
  }

  public static boolean comparesBytes(StringType type) {
    return type.isUTF8BinaryCollation();
  }

  /** The version of Unicode in Spark's ICU, if it has one. */
  public static OptionalInt unicodeOfIcu() {
    return OptionalInt.of(UCharacter.getUnicodeVersion().getMajor());
  }

  public static boolean isStreaming(FileSourceScanExec scan) {
    return scan.stream().isDefined();
  }

  /** Whether the least of the commonest values wins, if WITHIN GROUP says so. */
  public static Option<Object> prefersLeast(Mode mode) {
    return mode.reverseOpt();
  }

  public static Aggregate withResults(Aggregate aggregate, Seq<NamedExpression> results) {
    return new Aggregate(
        aggregate.groupingExpressions(), results, aggregate.child(), aggregate.hint());
  }

  public static PartitionedFile wholeFile(FileStatusWithMetadata file, InternalRow partition) {
    return PartitionedFileUtil.getPartitionedFile(
        file, file.getPath(), partition, 0, file.getLen());
  }

  public static EvalPythonEvaluatorFactory pythonRunner(ArrowEvalPythonExec operator) {
    return operator.evaluatorFactory();
  }
}
