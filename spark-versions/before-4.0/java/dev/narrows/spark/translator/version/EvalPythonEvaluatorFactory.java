package dev.narrows.spark.translator.version;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.version.AddedIn40.ArgumentMetadata;
import java.io.Serializable;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.python.ChainedPythonFunctions;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.python.ArrowEvalPythonExec;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;
import scala.collection.Iterator;
import scala.collection.immutable.Seq;

/** In Spark 3.5 the operator itself goes to the tasks and talks to Python. */
public record EvalPythonEvaluatorFactory(ArrowEvalPythonExec operator) implements Serializable {
  public Iterator<InternalRow> evaluate(
      Seq<Tuple2<ChainedPythonFunctions, Object>> functions,
      ArgumentMetadata[][] arguments,
      Iterator<InternalRow> rows,
      StructType schema,
      TaskContext task) {
    return operator.evaluate(
        Scala.seq(Scala.list(functions).stream().map(Tuple2::_1).toList()),
        Stream.of(arguments).map(EvalPythonEvaluatorFactory::positions).toArray(int[][]::new),
        rows,
        schema,
        task);
  }

  private static int[] positions(ArgumentMetadata[] arguments) {
    return Stream.of(arguments).mapToInt(ArgumentMetadata::offset).toArray();
  }
}
