package dev.narrows.spark;

import dev.narrows.spark.planning.FallbackExplanation;
import dev.narrows.spark.planning.ModeExplanation;
import dev.narrows.spark.planning.QueryListener;
import dev.narrows.spark.server.RemoteSettings;
import dev.narrows.spark.server.Servers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.PluginContext;
import org.apache.spark.api.plugin.SparkPlugin;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What {@code spark.plugins} names: it adds Narrows to the planner, and looks after the server. */
public final class NarrowsPlugin implements SparkPlugin {

  /** Spark calls this by reflection. */
  public NarrowsPlugin() {}

  @Override
  public DriverPlugin driverPlugin() {
    Optional<String> mismatch = ServedVersions.mismatch();
    return mismatch.isPresent() ? new WrongJar(mismatch.get()) : new OnDriver();
  }

  @Override
  public @Nullable ExecutorPlugin executorPlugin() {
    return ServedVersions.mismatch().isPresent() ? null : new OnExecutor();
  }

  private static void append(SparkConf conf, String setting, Class<?> ours) {
    String others = conf.get(setting, "");
    if (others.isBlank()) {
      conf.set(setting, ours.getName());
    } else if (!others.contains(ours.getName())) {
      conf.set(setting, others + "," + ours.getName());
    }
  }

  /** Touches nothing else of ours, since that might not link. */
  private record WrongJar(String reason) implements DriverPlugin {
    @Override
    public Map<String, String> init(SparkContext spark, PluginContext context) {
      RemoteSettings.hideToken(spark.conf());
      LoggerFactory.getLogger(NarrowsPlugin.class)
          .warn("Narrows is not active, and Spark runs as before: {}", reason);
      return Map.of();
    }
  }

  private static final class OnDriver implements DriverPlugin {
    @Override
    public Map<String, String> init(SparkContext spark, PluginContext context) {
      // Unlike getConf(), this is no copy.
      SparkConf conf = spark.conf();
      Servers.openOnDriver(conf);
      append(conf, "spark.sql.extensions", NarrowsExtensions.class);
      append(conf, "spark.sql.extendedExplainProviders", ModeExplanation.class);
      append(conf, "spark.sql.extendedExplainProviders", FallbackExplanation.class);
      QueryListener.addTo(spark);
      return Map.of();
    }

    @Override
    public @Nullable Object receive(Object message) {
      Servers.refuse((String) message);
      return null;
    }

    @Override
    public void shutdown() {
      Servers.close();
    }
  }

  private static final class OnExecutor implements ExecutorPlugin {
    private boolean opened;

    @Override
    public void init(PluginContext context, Map<String, String> fromDriver) {
      opened = Servers.openOnExecutor(context.conf(), reason -> tellDriver(context, reason));
    }

    @Override
    public void shutdown() {
      if (opened) {
        Servers.close();
      }
    }

    private static void tellDriver(PluginContext context, String reason) {
      try {
        context.send("on executor " + context.executorID() + ", " + reason);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
  }
}
