package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.server.Servers;
import java.util.Locale;
import org.apache.spark.SparkContext;

/**
 * How a session's queries are offloaded, and why.
 *
 * @param usesStages whether what no query of single mode has taken runs in stages. Otherwise only
 *     its scans do.
 */
record ModeChoice(boolean usesStages, String reason) {
  static ModeChoice of(Settings settings, SparkContext context) {
    if (settings.mode() != Settings.Mode.AUTO) {
      return new ModeChoice(
          settings.mode() == Settings.Mode.STAGES,
          Settings.MODE + " is " + settings.mode().name().toLowerCase(Locale.ROOT));
    }
    if (Servers.isOnDriver()) {
      return new ModeChoice(
          false, context.isLocal() ? "Spark runs in local mode" : "the executors share one server");
    }
    return hasOneExecutor(context)
        ? new ModeChoice(false, "there is one executor")
        : new ModeChoice(
            true,
            "there are several executors, and one takes only what reads at most "
                + Settings.SINGLE_MAX_BYTES);
  }

  private static boolean hasOneExecutor(SparkContext context) {
    return !context.conf().getBoolean("spark.dynamicAllocation.enabled", false)
        && context.getExecutorIds().size() == 1;
  }
}
