package dev.narrows.spark.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.spark.Sessions;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.WriterAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What a job of nothing but SQL shows at the level of warnings, which is that of Spark's shells.
 */
class LoggingIT {
  private static final String OURS = "dev.narrows";

  @TempDir Path folder;
  private final StringWriter log = new StringWriter();
  private final LoggerContext logging = LoggerContext.getContext(false);

  @BeforeEach
  void listen() {
    WriterAppender appender = WriterAppender.newBuilder().setName("test").setTarget(log).build();
    appender.start();
    LoggerConfig logger = new LoggerConfig(OURS, Level.WARN, false);
    logger.addAppender(appender, null, null);
    logging.getConfiguration().addLogger(OURS, logger);
    logging.updateLoggers();
  }

  @AfterEach
  void stopListening() {
    logging.getConfiguration().removeLogger(OURS);
    logging.updateLoggers();
  }

  @Test
  void logsTheReasonsWhileAskedToAndReportsAtTheEnd() {
    Path report = folder.resolve("new/token/coverage.txt");
    SparkSession spark = Sessions.with(Sessions.QUICK);
    Coverage.reset();
    List.of(
            "SET spark.narrows.coverage.file = " + report,
            "SET spark.narrows.verify = true",
            "CREATE TABLE logged USING parquet AS SELECT id % 3 k, count(*) FROM range(9) GROUP BY"
                + " 1",
            "SET spark.narrows.operator.aggregate = false",
            "SET spark.narrows.logFallbacks = true",
            "SELECT sum(k) FROM logged",
            "SET spark.narrows.logFallbacks = false",
            "SELECT max(k) FROM logged",
            "DROP TABLE logged")
        .forEach(statement -> spark.sql(statement).collect());
    // The next test gets a new application.
    spark.stop();

    assertThat(report).content().contains("Queries: 3", "Verified: 3", "Different: 0");
    assertThat(log.toString())
        .containsOnlyOnce("Narrows left to Spark in query")
        .contains("HashAggregate: It is switched off")
        .containsOnlyOnce("Narrows coverage");
  }
}
