package dev.narrows.spark.server;

import com.sun.management.OperatingSystemMXBean;
import dev.narrows.spark.translator.version.Release;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext$;
import org.apache.spark.resource.ResourceProfile$;
import org.apache.spark.util.Utils;
import scala.jdk.javaapi.CollectionConverters;

/**
 * How the sidecar runs.
 *
 * @param cacheBytes if absent, the cache takes most of the memory and yields it to queries
 * @param encrypts whether spill files are encrypted, as they are where Spark encrypts its own
 */
record SidecarSettings(
    long memoryBytes,
    OptionalLong cacheBytes,
    int threads,
    boolean encrypts,
    Optional<Path> java,
    List<String> javaOptions,
    List<String> localFolders) {
  private static final String MEMORY = "spark.narrows.memory";
  private static final String CACHE = "spark.narrows.cache";
  private static final String JAVA = "spark.narrows.java";
  private static final String JAVA_OPTIONS = "spark.narrows.javaOptions";
  private static final String OVERHEAD = "spark.executor.memoryOverhead";

  private static final Pattern SIZE =
      Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:([kmgt])i?)?b?");
  private static final long LEAST_MEMORY_BYTES = 1 << 20;
  private static final long LEAST_USUAL_MEMORY_BYTES = 256 << 20;

  /**
   * Reads the settings.
   *
   * @throws IllegalArgumentException if one is wrong
   */
  static SidecarSettings of(SparkConf conf) {
    long memoryBytes = size(conf, MEMORY).orElseGet(() -> usualMemoryBytes(conf));
    if (memoryBytes < LEAST_MEMORY_BYTES) {
      throw new IllegalArgumentException(MEMORY + " must be at least 1m; give a unit, as in 4g");
    }
    return new SidecarSettings(
        memoryBytes,
        size(conf, CACHE),
        threads(conf),
        encrypts(conf),
        Optional.of(conf.get(JAVA, "").strip()).filter(path -> !path.isEmpty()).map(Path::of),
        CollectionConverters.asJava(Utils.splitCommandString(conf.get(JAVA_OPTIONS, ""))),
        Stream.of(Utils.getConfiguredLocalDirs(conf))
            .map(folder -> new File(folder).getAbsolutePath())
            .toList());
  }

  static boolean encrypts(SparkConf conf) {
    return conf.getBoolean("spark.io.encryption.enabled", false);
  }

  static boolean isLocal(SparkConf conf) {
    return Utils.isLocalMaster(conf);
  }

  /** Makes each executor's container large enough for the sidecar too. */
  void addToExecutorOverhead(SparkConf conf) {
    boolean pythonOnKubernetes =
        List.of("python", "r").contains(conf.get("spark.kubernetes.resource.type", ""));
    double factor =
        conf.getDouble(
            "spark.executor.memoryOverheadFactor",
            conf.getDouble(
                "spark.kubernetes.memoryOverheadFactor", pythonOnKubernetes ? 0.4 : 0.1));
    long usual =
        Math.max(
            (long) (factor * (executorHeapBytes(conf) >> 20)),
            megabytes(conf, "spark.executor.minMemoryOverhead", "384m"));
    // What the server's process stays within, as docs/memory.md explains.
    long sidecar = (memoryBytes >> 20) * 5 / 4 + 500;
    conf.set(OVERHEAD, (megabytes(conf, OVERHEAD, usual + "m") + sidecar) + "m");
    if (!Release.SPARK_4_1.isReached()) {
      // Before 4.1 Spark has worked out its containers' sizes by the time that plugins start.
      ResourceProfile$.MODULE$.reInitDefaultProfile(conf);
    }
  }

  /** In local mode a third of what Spark's heap leaves, and else half of an executor's heap. */
  private static long usualMemoryBytes(SparkConf conf) {
    long bytes =
        isLocal(conf)
            ? (machineBytes() - Runtime.getRuntime().maxMemory()) / 3
            : executorHeapBytes(conf) / 2;
    return Math.max(bytes, LEAST_USUAL_MEMORY_BYTES);
  }

  /** In a container, this is the container's limit. */
  private static long machineBytes() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }

  private static long executorHeapBytes(SparkConf conf) {
    return megabytes(conf, "spark.executor.memory", "1g") << 20;
  }

  /** For these settings of Spark's, a number without a unit is megabytes. */
  private static long megabytes(SparkConf conf, String key, String usual) {
    return conf.getSizeAsMb(key, usual);
  }

  private static int threads(SparkConf conf) {
    return isLocal(conf)
        ? SparkContext$.MODULE$.numDriverCores(conf.get("spark.master"))
        : conf.getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
  }

  private static OptionalLong size(SparkConf conf, String key) {
    if (!conf.contains(key)) {
      return OptionalLong.empty();
    }
    Matcher size = SIZE.matcher(conf.get(key).strip().toLowerCase(Locale.ROOT));
    if (!size.matches()) {
      throw new IllegalArgumentException(
          "%s takes a size, such as 512m or 4g, not '%s'".formatted(key, conf.get(key)));
    }
    int power = size.group(2) == null ? 0 : "kmgt".indexOf(size.group(2)) + 1;
    return OptionalLong.of((long) Math.scalb(Double.parseDouble(size.group(1)), 10 * power));
  }
}
