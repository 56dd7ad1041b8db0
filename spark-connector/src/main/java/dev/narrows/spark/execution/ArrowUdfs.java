package dev.narrows.spark.execution;

import com.google.common.collect.Iterators;
import dev.narrows.spark.columns.ColumnAppender;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.version.Since40;
import dev.narrows.spark.translator.version.Since41;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.python.ChainedPythonFunctions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.apache.spark.sql.catalyst.expressions.PythonUDF;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.execution.python.EvalPythonEvaluatorFactory;
import org.apache.spark.sql.execution.python.EvalPythonExec.ArgumentMetadata;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Runs pandas and Arrow UDFs over encoded batches. Spark's own runner talks to Python, but only the
 * arguments and the results become rows. Spark's operator would copy every column three times.
 */
final class ArrowUdfs implements Serializable {
  private final EvalPythonEvaluatorFactory runner;
  private final List<PythonUDF> udfs;
  private final List<Expression> arguments;
  private final Seq<Attribute> columns;
  private final List<DataType> types;

  ArrowUdfs(ArrowEvalPythonExec operator) {
    runner = Since40.pythonRunner(operator);
    udfs = List.copyOf(Scala.<PythonUDF>list(operator.udfs()));
    arguments = udfs.stream().flatMap(udf -> argumentsOf(udf).stream()).distinct().toList();
    columns = operator.child().output();
    types = Types.members(operator.child().schema());
  }

  static boolean canRun(ArrowEvalPythonExec operator) {
    return operator
        .udfs()
        .forall(
            udf ->
                ColumnAppender.canAdd(udf.dataType())
                    && argumentsOf(udf).stream().allMatch(ArrowUdfs::isPlain));
  }

  /** In a task: each batch, with a column for each UDF after its own. */
  Iterator<byte[]> apply(Iterator<byte[]> batches) {
    TaskContext task = TaskContext.get();
    BatchQueue waiting = new BatchQueue(task);
    Iterator<ColumnarBatch> sent =
        Iterators.transform(
            Iterators.filter(batches, batch -> EncodedBatches.rowCount(batch) > 0),
            batch -> {
              waiting.add(batch);
              return EncodedBatches.decode(batch, types);
            });
    Iterator<InternalRow> results = evaluate(sent, task);

    ColumnAppender appender =
        new ColumnAppender(types, udfs.stream().map(PythonUDF::dataType).toList());
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return results.hasNext();
      }

      @Override
      public byte[] next() {
        // Asking for a result is what sends its batch.
        if (!results.hasNext()) {
          throw new NoSuchElementException();
        }
        return appender.append(waiting.remove(), results);
      }
    };
  }

  private Iterator<InternalRow> evaluate(Iterator<ColumnarBatch> batches, TaskContext task) {
    UnsafeProjection projection = UnsafeProjection.create(Scala.seq(arguments), columns);
    Iterator<InternalRow> rows = Rows.of(batches, projection);
    StructType schema =
        DataTypes.createStructType(
            IntStream.range(0, arguments.size())
                .mapToObj(
                    index ->
                        DataTypes.createStructField(
                            "_" + index, arguments.get(index).dataType(), true))
                .toList());
    return CollectionConverters.asJava(
        runner.evaluate(
            Scala.seq(udfs.stream().map(ArrowUdfs::function).toList()),
            udfs.stream().map(this::positions).toArray(ArgumentMetadata[][]::new),
            CollectionConverters.asScala(rows),
            schema,
            task));
  }

  private ArgumentMetadata[] positions(PythonUDF udf) {
    return argumentsOf(udf).stream()
        .map(argument -> Since41.pythonArgument(arguments.indexOf(argument)))
        .toArray(ArgumentMetadata[]::new);
  }

  private static Tuple2<ChainedPythonFunctions, Object> function(PythonUDF udf) {
    return new Tuple2<>(
        new ChainedPythonFunctions(Scala.seq(List.of(udf.func()))), udf.resultId().id());
  }

  private static List<Expression> argumentsOf(PythonUDF udf) {
    return Scala.list(udf.children());
  }

  private static boolean isPlain(Expression argument) {
    return argument.deterministic()
        && !(argument instanceof PythonUDF || argument instanceof NamedArgumentExpression);
  }
}
