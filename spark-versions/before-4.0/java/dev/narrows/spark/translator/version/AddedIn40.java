package dev.narrows.spark.translator.version;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import scala.Option;
import scala.collection.immutable.Map;
import scala.collection.immutable.Seq;

/** Stands in for the classes that Spark 4.0 added. No plan holds one, so none ever matches. */
public final class AddedIn40 {
  private AddedIn40() {}

  public abstract static class DayName extends Expression {}

  public abstract static class MonthName extends Expression {}

  public abstract static class KnownNotContainsNull extends Expression {}

  public abstract static class MapSort extends Expression {
    public abstract Expression base();
  }

  public abstract static class ListAgg extends AggregateFunction {
    public abstract Expression child();

    public abstract Expression delimiter();

    public abstract Seq<SortOrder> orderExpressions();

    public abstract boolean needSaveOrderValue();
  }

  public interface JsonExpressionUtils {}

  public interface StructsToJsonEvaluator {
    Map<String, String> options();

    Option<String> timeZoneId();

    DataType inputSchema();
  }

  public interface ParseUrlEvaluator {
    boolean failOnError();
  }

  public abstract static class EmptyRelation extends LogicalPlan {}

  public enum LeftSingle$ {
    MODULE$
  }

  public interface VariantMetadata {
    static boolean isVariantStruct(DataType type) {
      return false;
    }
  }

  public interface ExtendedExplainGenerator {
    String title();

    String generateExtendedInfo(SparkPlan plan);
  }

  public record ArgumentMetadata(int offset, Option<String> name) {}
}
