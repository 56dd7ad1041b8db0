package dev.narrows.spark.translator.version;

import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.package$;
import org.apache.spark.util.VersionUtils;

/** A release of Spark from which on something is as the engine has it. */
public enum Release {
  SPARK_4_0(4, 0),
  SPARK_4_1(4, 1);

  private final String number;
  private final boolean reached;

  Release(int major, int minor) {
    String running = package$.MODULE$.SPARK_VERSION();
    int runningMajor = VersionUtils.majorVersion(running);
    number = major + "." + minor;
    reached =
        runningMajor > major
            || (runningMajor == major && VersionUtils.minorVersion(running) >= minor);
  }

  /** Whether the running Spark is this one or a later one. */
  public boolean isReached() {
    return reached;
  }

  /** On an older Spark, refuses what the words name, if the condition holds. */
  public void requireWhen(boolean condition, String what) {
    if (condition && !reached) {
      throw new Unsupported(what + " is not supported before Spark " + number);
    }
  }
}
