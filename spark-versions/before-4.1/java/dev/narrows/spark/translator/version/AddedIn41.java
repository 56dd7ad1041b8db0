package dev.narrows.spark.translator.version;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/** Stands in for the classes that Spark 4.1 added. No plan holds one, so none ever matches. */
public final class AddedIn41 {
  private AddedIn41() {}

  public abstract static class BitmapAndAgg extends AggregateFunction {
    public abstract Expression child();
  }
}
