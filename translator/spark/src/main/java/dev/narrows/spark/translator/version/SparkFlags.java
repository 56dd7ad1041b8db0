package dev.narrows.spark.translator.version;

import org.apache.spark.sql.internal.SQLConf;

/** Reads those of Spark's switches that not every version has. */
public final class SparkFlags {
  private SparkFlags() {}

  /** False where the running Spark has no such setting, whatever the user gave for it. */
  public static boolean isOn(String key) {
    return SQLConf.get().isModifiable(key)
        && Boolean.parseBoolean(SQLConf.get().getConfString(key).strip());
  }
}
