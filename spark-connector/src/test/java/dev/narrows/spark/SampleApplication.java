package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.functions.desc;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import scala.Function1;
import scala.runtime.BoxedUnit;

/** What {@link Submitted} runs. It obeys a command for each line of its input, until that ends. */
public final class SampleApplication {
  static final String DONE = "done";

  private static final String TABLE = "table";
  private static final AtomicBoolean HAS_KILLED = new AtomicBoolean();

  private SampleApplication() {}

  public static void main(String[] arguments) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    // Each half is far more than the server can send before it is read.
    spark.range(4_000_000).write().parquet(TABLE);
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      List<String> words = List.of(line.split(" ", -1));
      switch (words.get(0)) {
        case "sum" -> show(spark.read().parquet(TABLE).selectExpr("sum(id % 10)"));
        case "sum-and-kill" -> sumAndKillServer(spark);
        case "sort" -> sortRowsOfSpark(spark);
        case "new-context" -> spark = replace(spark, words.subList(1, words.size()));
        default -> throw new IllegalArgumentException(line);
      }
      System.out.println(DONE);
    }
    spark.stop();
  }

  static ProcessHandle serverOf(ProcessHandle driver) {
    return driver
        .children()
        .filter(child -> child.info().commandLine().orElse("").contains("dev.narrows.cli.Sidecar"))
        .findFirst()
        .orElseThrow();
  }

  private static void show(Dataset<Row> query) {
    System.out.println("answer: " + query.collectAsList());
    query.explain(true);
  }

  /** Batches go through a shuffle on their way to the server, and on their way back. */
  private static void sortRowsOfSpark(SparkSession spark) {
    Dataset<Long> descending =
        spark.createDataset(spark.range(200_000).rdd(), Encoders.LONG()).orderBy(desc("value"));
    List<Long> expected = LongStream.iterate(199_999, id -> id >= 0, id -> id - 1).boxed().toList();
    System.out.println("sorted: " + descending.javaRDD().collect().equals(expected));
    descending.explain();
  }

  /** The server dies while a scan is under way, and after Spark has had some of its rows. */
  private static void sumAndKillServer(SparkSession spark) {
    UDF1<Long, Long> lastDigit =
        id -> {
          if (!HAS_KILLED.getAndSet(true)) {
            ProcessHandle server = serverOf(ProcessHandle.current());
            server.destroyForcibly();
            server.onExit().join();
          }
          return id % 10;
        };
    spark.udf().register("last_digit", lastDigit, DataTypes.LongType);
    show(spark.read().parquet(TABLE).where("id % 100 < 99").selectExpr("sum(last_digit(id))"));
  }

  private static SparkSession replace(SparkSession old, List<String> settings) {
    old.stop();
    SparkSession.Builder builder = SparkSession.builder();
    for (String setting : settings) {
      String[] parts = setting.split("=", 2);
      builder.config(parts[0], parts[1]);
    }
    return builder.getOrCreate();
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
