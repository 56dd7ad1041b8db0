package dev.narrows.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a contender's Spark is set up, and how its plans show that it really ran. */
record SparkSetup(Contender contender, List<String> arguments) {
  static final Path FOLDER = Benchmark.PROJECT.resolve("benchmarks/spark").toAbsolutePath();
  private static final Path CONNECTOR =
      Benchmark.PROJECT.resolve("spark-connector/target/narrows-spark-4.1.jar").toAbsolutePath();

  /** Spark's default of 200 suits a cluster, and would slow the peers here. */
  private static final int PARTITIONS_FOR_THREAD = 4;

  /** Nothing is set but what a user must. */
  static SparkSetup untuned(Contender contender, int threads, Path scratch) {
    SparkSetup plain =
        new SparkSetup(contender, List.of("--master", "local[" + threads + "]"))
            .with("spark.driver.host", "127.0.0.1")
            .with("spark.ui.enabled", false)
            .with("spark.ui.showConsoleProgress", false)
            .with("spark.local.dir", scratch)
            .with("spark.sql.warehouse.dir", scratch.resolve("warehouse"));
    return switch (contender) {
      case SPARK_CACHED -> plain.withNarrows();
      case SPARK_UNCACHED -> plain.withNarrows().with("spark.narrows.cache", 0);
      case SPARK_STAGES ->
          plain.withNarrows().with("spark.narrows.cache", 0).with("spark.narrows.mode", "stages");
      case COMET_MERGE_JOINS, COMET_HASH_JOINS ->
          plain
              .with("spark.plugins", "org.apache.spark.CometPlugin")
              .with(
                  "spark.shuffle.manager",
                  "org.apache.spark.sql.comet.execution.shuffle.CometShuffleManager")
              .with("spark.memory.offHeap.enabled", true)
              .with(
                  "spark.comet.exec.forceShuffledHashJoin",
                  contender == Contender.COMET_HASH_JOINS);
      default -> plain;
    };
  }

  /** Every contender gets the same memory in all. */
  static SparkSetup tuned(Contender contender, Limits limits, Path scratch) {
    long engine = contender == Contender.SPARK ? 0 : engineMebibytes(limits);
    SparkSetup setup =
        untuned(contender, limits.threads(), scratch)
            .with("spark.sql.shuffle.partitions", limits.threads() * PARTITIONS_FOR_THREAD)
            .with("spark.driver.memory", limits.memoryMebibytes() - engine + "m");
    if (contender == Contender.SPARK) {
      return setup;
    }
    return setup.with(
        contender.isPeer() ? "spark.memory.offHeap.size" : "spark.narrows.memory", engine + "m");
  }

  /** The later of two values for a setting counts. */
  SparkSetup withPartitions(int partitions) {
    return with("spark.sql.shuffle.partitions", partitions);
  }

  /** What Comet or Narrows gets. Spark's heap has the rest. */
  static long engineMebibytes(Limits limits) {
    return limits.memoryMebibytes() * 3 / 4;
  }

  /** The command that submits the driver in {@code benchmarks/spark}. */
  List<String> command(String java) throws IOException {
    String classPath = Files.readString(FOLDER.resolve("target/dependencies.txt"));
    if (isComet()) {
      // Its shuffle manager is loaded before --jars are.
      classPath += File.pathSeparator + FOLDER.resolve("target/comet.jar");
    }
    List<String> command = new ArrayList<>(List.of(java, "-Xmx" + heap()));
    command.addAll(List.of("@" + FOLDER.resolve("jvm.options"), logOption()));
    command.addAll(List.of("-cp", classPath, "org.apache.spark.deploy.SparkSubmit"));
    command.addAll(arguments);
    command.addAll(List.of("--class", "dev.narrows.benchmarks.driver.Driver"));
    command.add(FOLDER.resolve("target/driver.jar").toString());
    return command;
  }

  static String logOption() {
    return "-Dlog4j2.configurationFile=" + FOLDER.resolve("log4j2.properties");
  }

  /** Fails if the plugin has left the files to Spark, as its time would then be Spark's. */
  void requireActive(String plan) throws IOException {
    // A subquery has an initial plan of its own.
    String finalPlan = plan.replaceAll("(?m)^([ :|]*)\\+- == Initial Plan ==(\\n\\1   .*)*+", "");
    String prefix = isComet() ? "Comet" : "Narrows";
    // Once a stage gives no rows, adaptive execution drops all that has run from the plan.
    boolean hasRun = finalPlan.contains(prefix) || finalPlan.contains("EmptyRelation");
    if (contender != Contender.SPARK
        && (!hasRun || (!isComet() && finalPlan.contains("FileScan ")))) {
      throw new IOException(prefix + " left the plan, or a scan of it, to Spark:\n" + finalPlan);
    }
  }

  private boolean isComet() {
    return contender == Contender.COMET_MERGE_JOINS || contender == Contender.COMET_HASH_JOINS;
  }

  private String heap() {
    String setting = "spark.driver.memory=";
    return arguments.stream()
        .filter(argument -> argument.startsWith(setting))
        .map(argument -> argument.substring(setting.length()))
        .findFirst()
        .orElse("1g");
  }

  private SparkSetup withNarrows() {
    return plus("--jars", CONNECTOR.toString())
        .with("spark.plugins", "dev.narrows.spark.NarrowsPlugin");
  }

  private SparkSetup with(String key, Object value) {
    return plus("--conf", key + "=" + value);
  }

  private SparkSetup plus(String option, String value) {
    return new SparkSetup(
        contender, Stream.concat(arguments.stream(), Stream.of(option, value)).toList());
  }
}
