package dev.narrows.spark;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.internal.SQLConf;

/** A session's settings, as they are when a query is planned. */
public final class Settings {
  public static final String ENABLED = "spark.narrows.enabled";
  public static final String MODE = "spark.narrows.mode";
  public static final String SINGLE_MAX_BYTES = "spark.narrows.single.maxBytes";
  public static final String BATCH_SIZE = "spark.narrows.batchSize";
  public static final String SHUFFLE = "spark.narrows.shuffle";

  /** Not for users: the sessions in which single mode plans a subtree again set it. */
  public static final String SCANS_ONLY = "spark.narrows.internal.scansOnly";

  public static final String RERUN = "spark.narrows.rerun";
  public static final String VERIFY = "spark.narrows.verify";
  public static final String LOG_FALLBACKS = "spark.narrows.logFallbacks";
  public static final String SAVE_PLANS = "spark.narrows.savePlans";
  public static final String LOG_COVERAGE = "spark.narrows.coverage.log";
  public static final String COVERAGE_FILE = "spark.narrows.coverage.file";

  /** Whether the largest subtree goes to one server, or each task sends its own fragment. */
  public enum Mode {
    AUTO,
    SINGLE,
    STAGES
  }

  private final SQLConf conf;

  public Settings(SQLConf conf) {
    this.conf = conf;
  }

  public boolean enabled() {
    return flag(ENABLED, true);
  }

  public Mode mode() {
    return read(
        MODE,
        "auto",
        "auto, single or stages",
        text -> Mode.valueOf(text.toUpperCase(Locale.ROOT)));
  }

  /** The most that single mode reads on a cluster, where it leaves the other executors idle. */
  public long singleMaxBytes() {
    return read(
        SINGLE_MAX_BYTES,
        "256m",
        "a size such as 256m",
        org.apache.spark.network.util.JavaUtils::byteStringAsBytes);
  }

  /** The most rows in a batch that comes back to Spark. */
  public int batchSize() {
    return read(
        BATCH_SIZE,
        "32768",
        "a number of rows above 0",
        text -> {
          int rows = Integer.parseInt(text);
          if (rows <= 0) {
            throw new IllegalArgumentException();
          }
          return rows;
        });
  }

  /** Whether Spark runs again what fails in Narrows. */
  public boolean rerun() {
    return flag(RERUN, true);
  }

  /** Whether what is offloaded also runs in Spark, whose result is the one that counts. */
  public boolean verify() {
    return flag(VERIFY, false);
  }

  /** The folder in which plans are saved, or nothing. */
  public String plansFolder() {
    return conf.getConfString(SAVE_PLANS, "");
  }

  public Switches switches() {
    Map<String, Boolean> switches = new HashMap<>();
    for (String key : Scala.<String>list(conf.getAllConfs().keys())) {
      if (key.startsWith(Switches.OPERATOR) || key.startsWith(Switches.EXPRESSION)) {
        switches.put(key.toLowerCase(Locale.ROOT), flag(key, true));
      }
    }
    return new Switches(switches);
  }

  public boolean flag(String key, boolean otherwise) {
    return read(
        key,
        Boolean.toString(otherwise),
        "true or false",
        text ->
            switch (text.toLowerCase(Locale.ROOT)) {
              case "true" -> true;
              case "false" -> false;
              default -> throw new IllegalArgumentException();
            });
  }

  private <T> T read(String key, String otherwise, String expected, Function<String, T> parser) {
    String text = conf.getConfString(key, otherwise).strip();
    try {
      return parser.apply(text);
    } catch (IllegalArgumentException malformed) {
      throw new Unsupported("%s must be %s, not '%s'".formatted(key, expected, text));
    }
  }
}
