package dev.narrows.spark.stages;

import dev.narrows.spark.Sessions;
import dev.narrows.spark.Settings;
import dev.narrows.spark.ShadedJar;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.rpc.RpcEnv;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.Utils;
import org.apache.spark.util.Utils$;
import scala.Option;

/** Two executor processes on this machine, which get the connector as a user's do. */
record Cluster(SparkSession session, Path localFolder, RpcEnv secondWorker)
    implements AutoCloseable {
  static Cluster start(Map<String, Object> settings) throws IOException, IllegalAccessException {
    Sessions.stop();
    Path home = Sessions.temporaryFolder();
    Path jars = Files.createDirectory(home.resolve("jars"));
    List<String> folders = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry);
      if (Files.isDirectory(path)) {
        folders.add(entry);
      } else if (!path.equals(ShadedJar.path())) {
        Files.createSymbolicLink(jars.resolve(entry.hashCode() + "-" + path.getFileName()), path);
      }
    }
    Utils$.MODULE$.clearLocalRootDirs();
    Utils.setCustomHostname("127.0.0.1");
    // Some defaults are fixed on first use, and later tests must not get those for Spark's own
    // tests.
    SQLConf.get();
    // Only so does a worker take its home from a property, and not from the environment.
    System.setProperty("spark.testing", "true");
    System.setProperty("spark.test.home", home.toString());
    try {
      SparkSession session =
          SparkSession.builder()
              .master("local-cluster[1, 1, 1024]")
              .config("spark.plugins", "dev.narrows.spark.NarrowsPlugin")
              .config("spark.jars", ShadedJar.path().toString())
              .config("spark.executor.extraClassPath", String.join(File.pathSeparator, folders))
              .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
              .config("spark.executorEnv.SPARK_SCALA_VERSION", "2.13")
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.local.dir", home.resolve("local").toString())
              .config("spark.ui.enabled", false)
              .config("spark.shuffle.io.maxRetries", 0)
              .config("spark.locality.wait", 0)
              .config("spark.speculation", true)
              .config("spark.speculation.quantile", 0.5)
              .config("spark.speculation.minTaskRuntime", "3s")
              .config("spark.speculation.efficiency.enabled", false)
              .config("spark.sql.shuffle.partitions", 4)
              .config(Settings.SINGLE_MAX_BYTES, "1k")
              .config(settings)
              .getOrCreate();
      return new Cluster(session, home.resolve("local"), addWorker(session.sparkContext(), home));
    } finally {
      System.clearProperty("spark.testing");
    }
  }

  /**
   * It has a loopback address of its own. Executors of one host would read each other's files and
   * not the network, and Spark would copy no slow task to the other.
   */
  private static RpcEnv addWorker(SparkContext context, Path home) throws IllegalAccessException {
    String[] masters = (String[]) FieldUtils.readField(context.schedulerBackend(), "masters", true);
    return Worker.startRpcEnvAndEndpoint(
        "127.0.0.2",
        0,
        0,
        1,
        1024,
        masters,
        home.resolve("work2").toString(),
        Option.apply(2),
        context.getConf(),
        Option.empty());
  }

  static List<ProcessHandle> executors() {
    return processes("CoarseGrainedExecutorBackend");
  }

  static List<ProcessHandle> servers() {
    return processes("dev.narrows.cli.Sidecar");
  }

  List<Path> files(String pattern) {
    return Stream.of(Utils.recursiveList(localFolder.toFile()))
        .filter(file -> file.isFile() && file.getName().matches(pattern))
        .map(File::toPath)
        .toList();
  }

  @Override
  public void close() {
    session.stop();
    secondWorker.shutdown();
    secondWorker.awaitTermination();
    Utils$.MODULE$.clearLocalRootDirs();
  }

  private static List<ProcessHandle> processes(String mainClass) {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> process.info().commandLine().orElse("").contains(mainClass))
        .toList();
  }
}
