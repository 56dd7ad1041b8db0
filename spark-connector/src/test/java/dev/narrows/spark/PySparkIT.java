package dev.narrows.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The commands of a PySpark distribution, as its users type them. */
@EnabledIfSystemProperty(
    named = "pyspark.python",
    matches = ".+",
    disabledReason = "-Dpyspark.python names no Python that has pyspark, pandas and pyarrow")
class PySparkIT {
  private static final Path SCRIPT = Path.of("src/test/python/udfs.py").toAbsolutePath();
  private static final List<String> PLUGIN =
      List.of(
          "--jars",
          ShadedJar.path().toString(),
          "--conf",
          "spark.plugins=" + NarrowsPlugin.class.getName());

  private final Path python = Path.of(System.getProperty("pyspark.python"));

  @TempDir Path folder;

  @Test
  void udfsLeaveTheOperatorsAroundThemInNarrows() throws Exception {
    assertThat(run("spark-submit", "", SCRIPT.toString()))
        .contains("checked 17 queries")
        .containsOnlyOnce("Spark runs again");
  }

  @Test
  @EnabledIfSystemProperty(named = "tpch", matches = ".+")
  void theExampleRuns() throws Exception {
    Path example = Path.of("../examples/python/spark_example.py").toAbsolutePath();
    assertThat(run("spark-submit", "", example.toString(), System.getProperty("tpch")))
        .contains("AFRICA 5\nAMERICA 5\nASIA 5\nEUROPE 5\nMIDDLE EAST 5", "NarrowsQuery");
  }

  @Test
  void sparkSqlOffloads() throws Exception {
    String statements =
        """
        INSERT OVERWRITE DIRECTORY '%1$s' USING parquet SELECT id FROM range(1000000);
        EXPLAIN SELECT sum(id %% 10) FROM parquet.`%1$s`;
        SELECT sum(id %% 10) FROM parquet.`%1$s`;
        """
            .formatted(folder.resolve("table"));
    assertThat(run("spark-sql", "", "-e", statements)).contains("NarrowsQuery", "4500000");
  }

  @Test
  void sparkShellOffloads() throws Exception {
    String typed =
        """
        spark.range(1000000).write.parquet("table")
        val last = udf((id: Long) => id % 10)
        val sums = spark.read.parquet("table").where("id >= 10").agg(sum(last(col("id"))))
        println(sums.collect().head + " " + sums.queryExecution.executedPlan)
        """;
    assertThat(run("spark-shell", typed)).contains("NarrowsScan", "[4499955]");
  }

  private String run(String name, String input, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of(python.resolveSibling(name).toString()));
    command.addAll(PLUGIN);
    command.addAll(List.of(arguments));
    Path log = folder.resolve("output");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectInput(Files.writeString(folder.resolve("input"), input).toFile())
            .redirectOutput(log.toFile())
            .redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("PYSPARK_PYTHON", python.toString());
    builder.environment().put("PYSPARK_DRIVER_PYTHON", python.toString());
    builder.environment().put("PYTHONDONTWRITEBYTECODE", "1");
    builder.environment().put("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    Process spark = builder.start();
    try {
      assertThat(spark.waitFor(5, TimeUnit.MINUTES)).isTrue();
    } finally {
      spark.destroyForcibly();
    }
    String output = new String(Files.readAllBytes(log), UTF_8);
    assertThat(spark.exitValue()).as(output).isZero();
    // Hive's metastore logs each database that it looks for in vain.
    assertThat(output.replace("returning NoSuchObjectException", ""))
        .doesNotContain("Narrows is not active", "Exception");
    return output;
  }
}
