package dev.narrows.spark.execution;

import dev.narrows.spark.columns.BatchTooLarge;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.execution.ColumnarToRowExec;
import org.apache.spark.sql.execution.InputAdapter;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.types.DataType;

/** The rows of one of Spark's operators, encoded in that operator's own tasks. */
public final class InputBatches {
  private InputBatches() {}

  static JavaRDD<BatchShuffle.Numbered> of(SparkPlan input, int number) {
    return encode(input).mapPartitions(batches -> numbered(batches, number));
  }

  static JavaRDD<byte[]> ofRows(SparkPlan input) {
    List<DataType> types = Types.members(input.schema());
    return input.execute().toJavaRDD().mapPartitions(rows -> EncodedBatches.encode(rows, types));
  }

  public static JavaRDD<byte[]> encode(SparkPlan input) {
    SparkPlan operator = unwrapped(input);
    if (operator instanceof ColumnarToRowExec toRows) {
      return ofVectors(toRows);
    }
    if (!passesOurBatches(operator)) {
      return ofRows(input);
    }
    if (operator instanceof ArrowEvalPythonExec python) {
      return python.executeQuery(
          () -> encode(python.child()).mapPartitions(new ArrowUdfs(python)::apply));
    }
    return operator instanceof ProjectExec project
        ? ofColumns(project)
        : ((NarrowsQueryExec) operator).executeEncoded();
  }

  /** Whether the rows start as batches of ours, and nothing on their way needs them as rows. */
  private static boolean passesOurBatches(SparkPlan input) {
    SparkPlan operator = unwrapped(input);
    if (operator instanceof ArrowEvalPythonExec python) {
      return ArrowUdfs.canRun(python) && passesOurBatches(python.child());
    }
    if (operator instanceof ProjectExec project) {
      return !positions(project).contains(-1) && passesOurBatches(project.child());
    }
    if (operator instanceof ColumnarToRowExec toRows) {
      return unwrapped(toRows.child()) instanceof NarrowsExec;
    }
    return operator instanceof NarrowsQueryExec query && query.givesBatches();
  }

  private static JavaRDD<byte[]> ofVectors(ColumnarToRowExec toRows) {
    List<DataType> types = Types.members(toRows.schema());
    SQLMetric rowCount = toRows.longMetric("numOutputRows");
    return unwrapped(toRows.child())
        .executeColumnar()
        .toJavaRDD()
        .map(
            batch -> {
              rowCount.add((long) batch.numRows());
              return batch;
            })
        .mapPartitions(batches -> EncodedBatches.encodeColumnar(batches, types));
  }

  private static JavaRDD<byte[]> ofColumns(ProjectExec project) {
    List<DataType> types = Types.members(project.child().schema());
    List<Integer> positions = positions(project);
    return encode(project.child()).map(batch -> EncodedBatches.select(batch, types, positions));
  }

  /** Where each column is in the projection's input, or -1 if it is computed. */
  private static List<Integer> positions(ProjectExec project) {
    List<ExprId> input =
        Scala.<Attribute>list(project.child().output()).stream().map(Attribute::exprId).toList();
    return Scala.<NamedExpression>list(project.projectList()).stream()
        .map(column -> column instanceof Alias alias ? alias.child() : column)
        .map(value -> value instanceof Attribute column ? input.indexOf(column.exprId()) : -1)
        .toList();
  }

  /** Without the nodes that only mark where generated code begins and ends. */
  public static SparkPlan unwrapped(SparkPlan plan) {
    return plan instanceof WholeStageCodegenExec || plan instanceof InputAdapter
        ? unwrapped(plan.children().head())
        : plan;
  }

  private static Iterator<BatchShuffle.Numbered> numbered(Iterator<byte[]> batches, int number) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return withinLimit(batches::hasNext);
      }

      @Override
      public BatchShuffle.Numbered next() {
        return new BatchShuffle.Numbered(number, withinLimit(batches::next));
      }
    };
  }

  private static <T> T withinLimit(Supplier<T> step) {
    try {
      return step.get();
    } catch (BatchTooLarge failure) {
      throw new NarrowsFailure("LIMIT_EXCEEDED", failure.getMessage());
    }
  }
}
