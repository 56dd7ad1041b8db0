package dev.narrows.spark;

import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.classic.SparkSession;

/** The one Spark application of the tests, which is set up as a user would. */
public final class Sessions {
  /** Without this, Spark would evaluate most tests by itself while it plans them. */
  public static final Map<String, String> NO_FOLDING =
      Map.of(
          "spark.sql.optimizer.excludedRules",
          "org.apache.spark.sql.catalyst.optimizer.ConstantFolding,org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation");

  /** Generating Spark's code takes longer than most tests, so only {@code -Dcodegen} does. */
  public static final Map<String, String> QUICK =
      Boolean.getBoolean("codegen")
          ? Map.of()
          : Map.of(
              "spark.sql.codegen.wholeStage",
              "false",
              "spark.sql.codegen.factoryMode",
              "NO_CODEGEN");

  private static SparkSession shared;

  private Sessions() {}

  public static synchronized SparkSession shared() {
    if (shared == null || shared.sparkContext().isStopped()) {
      shared =
          SparkSession.builder()
              .master("local[2]")
              .config("spark.plugins", "dev.narrows.spark.NarrowsPlugin")
              .config("spark.ui.enabled", "false")
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.sql.shuffle.partitions", "2")
              .config("spark.sql.session.timeZone", "UTC")
              .config("spark.sql.warehouse.dir", temporaryFolder().toString())
              .getOrCreate();
    }
    return shared;
  }

  /** For a test that needs an application of its own. The next to ask gets a new one. */
  public static synchronized void stop() {
    if (shared != null) {
      shared.stop();
    }
  }

  /** A session with settings and temporary views of its own, in which a failure of ours shows. */
  @SafeVarargs
  public static SparkSession with(Map<String, String>... settings) {
    SparkSession session = shared().newSession();
    session.conf().set(Settings.RERUN, "false");
    session.conf().set(Settings.MODE, System.getProperty("mode", "auto"));
    session.conf().set("spark.sql.adaptive.enabled", System.getProperty("adaptive", "true"));
    for (Map<String, String> each : settings) {
      each.forEach(session.conf()::set);
    }
    return session;
  }

  /** It is deleted when the tests end. */
  public static Path temporaryFolder() {
    return org.apache.spark.util.Utils.createTempDir().toPath();
  }
}
