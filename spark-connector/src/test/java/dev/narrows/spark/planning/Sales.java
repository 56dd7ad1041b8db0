package dev.narrows.spark.planning;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import java.nio.file.Path;
import java.util.Map;
import org.apache.spark.sql.classic.SparkSession;

/** Two Parquet tables: {@code sales}, in four files, and {@code shops}. */
public final class Sales {
  public static final int ROWS = 20_000;
  public static final int SHOPS = 50;
  private static final Path FOLDER = write();

  private Sales() {}

  /** Without broadcasts, Spark plans as it would for large tables. */
  public static SparkSession session() {
    SparkSession session =
        Sessions.with(
            Sessions.QUICK,
            Map.of("spark.sql.autoBroadcastJoinThreshold", "-1", Settings.BATCH_SIZE, "500"));
    session.read().parquet(FOLDER + "/sales").createOrReplaceTempView("sales");
    session.read().parquet(FOLDER + "/shops").createOrReplaceTempView("shops");
    return session;
  }

  private static Path write() {
    Path folder = Sessions.temporaryFolder();
    SparkSession session = Sessions.with(Sessions.QUICK, Map.of(Settings.ENABLED, "false"));
    session
        .range(0, ROWS, 1, 4)
        .selectExpr("id", "int(id % " + SHOPS + ") AS shop", "id * 7919 % 1000 AS amount")
        .write()
        .parquet(folder + "/sales");
    session
        .range(0, SHOPS, 1, 1)
        .selectExpr("int(id) AS shop", "'town' || id % 7 AS town")
        .write()
        .parquet(folder + "/shops");
    return folder;
  }
}
