package dev.narrows.spark;

import java.io.IOException;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** What {@link ApplicationIT} submits. It runs one query, and stops when its input ends. */
public final class SampleApplication {
  private SampleApplication() {}

  public static void main(String[] folder) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      spark.range(1_000_000).write().parquet(folder[0]);
      Dataset<Row> sum = spark.read().parquet(folder[0]).selectExpr("sum(id % 10)");
      System.out.println("answer: " + sum.collectAsList());
      System.out.println(sum.queryExecution().executedPlan());
      System.out.println("waiting");
      System.in.readAllBytes();
    }
  }

  /** Adds its extension in the way that Comet's and Gluten's plugins do. */
  public static final class OtherPlugin implements SparkPlugin {
    @Override
    public DriverPlugin driverPlugin() {
      return new DriverPlugin() {
        @Override
        public Map<String, String> init(SparkContext spark, PluginContext context) {
          String others = spark.conf().get("spark.sql.extensions");
          spark.conf().set("spark.sql.extensions", others + "," + PluginsExtension.class.getName());
          return Map.of();
        }
      };
    }

    @Override
    public ExecutorPlugin executorPlugin() {
      return null;
    }
  }

  /** One that the user names. */
  public static class UsersExtension implements Function1<SparkSessionExtensions, BoxedUnit> {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
      System.out.println("applied " + getClass().getSimpleName());
      return BoxedUnit.UNIT;
    }
  }

  /** One that another plugin adds. */
  public static final class PluginsExtension extends UsersExtension {}
}
