package dev.narrows.executor.function.spark.number;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** The error that a query asks for. Spark then runs the query itself, and words it. */
final class RaisedErrors {
  private RaisedErrors() {}

  @ScalarFunction("spark_raise_error(string) -> boolean")
  static boolean raise(@Nullable Text unusedCondition, Failures failures) {
    failures.mark(Failure.RAISED);
    return false;
  }
}
