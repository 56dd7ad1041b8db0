package dev.narrows.benchmarks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Base64;
import java.util.List;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Table;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.arrow.ArrowWriter;
import org.apache.spark.sql.types.StructType;
import scala.Function1;

/**
 * A Spark application that does what its standard input says. A line is a command and its argument
 * in Base64. The reply is a line of {@code done} and its results, or of {@code failed} and why.
 */
public final class Driver {
  private static final String NARROWS_ENABLED = "spark.narrows.enabled";

  private final SparkSession spark;

  private Driver(SparkSession spark) {
    this.spark = spark;
  }

  public static void main(String[] arguments) throws IOException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      Driver driver = new Driver(spark);
      BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = commands.readLine(); line != null; line = commands.readLine()) {
        String[] words = line.split(" ", 2);
        String argument = new String(Base64.getDecoder().decode(words[1]), UTF_8);
        try {
          System.out.println("done " + driver.obey(words[0], argument));
        } catch (Exception failure) {
          System.out.println("failed " + encode(failure.toString().getBytes(UTF_8)));
        }
      }
    }
  }

  private String obey(String command, String argument) throws IOException {
    return switch (command) {
      case "tables" -> useTables(new File(argument));
      case "orc" -> writeOrc(new File(argument));
      case "run" -> run(argument);
      case "plan" -> planWithoutNarrows(argument);
      default -> throw new IllegalArgumentException(command);
    };
  }

  /** Gives the number of tables. */
  private String useTables(File folder) {
    File[] tables = folder.listFiles();
    for (File table : tables) {
      String name = table.getName().replaceFirst("\\.(parquet|orc)$", "");
      String format = table.getName().endsWith(".orc") ? "orc" : "parquet";
      Dataset<Row> rows = spark.read().format(format).load(table.getPath());
      // Spark's queries know this column by the name of an older TPC-DS.
      if (List.of(rows.columns()).contains("c_last_review_date_sk")) {
        rows = rows.withColumnRenamed("c_last_review_date_sk", "c_last_review_date");
      }
      rows.createOrReplaceTempView(name);
    }
    return Integer.toString(tables.length);
  }

  /** Writes the tables into the folder, as Spark does by default. Gives their number. */
  private String writeOrc(File folder) {
    List<Table> tables = spark.catalog().listTables().collectAsList();
    for (Table table : tables) {
      spark.table(table.name()).write().orc(new File(folder, table.name() + ".orc").getPath());
    }
    return Integer.toString(tables.size());
  }

  /** Gives the nanoseconds from the text to the collected rows, the final plan, and the rows. */
  private String run(String sql) throws IOException {
    long start = System.nanoTime();
    Dataset<Row> query = spark.sql(sql);
    List<Row> rows = query.collectAsList();
    long nanoseconds = System.nanoTime() - start;
    String plan = query.queryExecution().executedPlan().toString();
    return nanoseconds
        + " "
        + encode(plan.getBytes(UTF_8))
        + " "
        + encode(asArrow(query.schema(), rows));
  }

  /** Gives the nanoseconds from the text to Spark's own physical plan. */
  private String planWithoutNarrows(String sql) {
    spark.conf().set(NARROWS_ENABLED, false);
    try {
      long start = System.nanoTime();
      spark.sql(sql).queryExecution().executedPlan();
      return Long.toString(System.nanoTime() - start);
    } finally {
      spark.conf().unset(NARROWS_ENABLED);
    }
  }

  private static byte[] asArrow(StructType schema, List<Row> rows) throws IOException {
    ArrowWriter columns = ArrowWriter.create(schema, "UTC", false, false);
    Function1<Object, Object> toInternal = CatalystTypeConverters.createToCatalystConverter(schema);
    rows.forEach(row -> columns.write((InternalRow) toInternal.apply(row)));
    columns.finish();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (VectorSchemaRoot batch = columns.root();
        ArrowStreamWriter stream = new ArrowStreamWriter(batch, null, bytes)) {
      stream.writeBatch();
    }
    return bytes.toByteArray();
  }

  private static String encode(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }
}
