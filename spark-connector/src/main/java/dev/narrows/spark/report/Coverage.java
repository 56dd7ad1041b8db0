package dev.narrows.spark.report;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.sql.execution.SQLExecution;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/**
 * The coverage of the running application. From PySpark, this is {@code
 * spark._jvm.dev.narrows.spark.report.Coverage}.
 */
public final class Coverage {
  private static final Logger LOG = LoggerFactory.getLogger(Coverage.class);

  /** Spark may drop the event that ends a query, and then only this limit forgets it. */
  private static final int MOST_RUNNING = 10_000;

  private static final Map<Long, QueryRecord> RUNNING = new LinkedHashMap<>();
  private static Tally tally = new Tally();

  private Coverage() {}

  /** Counts every query that has ended by now. Not to be called from a listener. */
  public static CoverageReport report() {
    awaitListeners();
    return reportAtOnce();
  }

  /** Counts from nothing again. */
  public static void reset() {
    awaitListeners();
    clear();
  }

  /** Counts the queries whose end has been heard of. */
  public static synchronized CoverageReport reportAtOnce() {
    return tally.report();
  }

  /** For a new application. */
  public static synchronized void clear() {
    tally = new Tally();
    RUNNING.clear();
  }

  /** The query on whose behalf this thread of the driver works. */
  public static QueryRecord currentQuery(SparkContext context) {
    String id = context.getLocalProperty(SQLExecution.EXECUTION_ID_KEY());
    return id == null ? unlisted() : running(Long.parseLong(id));
  }

  /** The query of this number in the SQL tab, which is forgotten here. */
  public static synchronized QueryRecord endedQuery(long id) {
    QueryRecord query = running(id);
    RUNNING.remove(id);
    return query;
  }

  private static synchronized QueryRecord running(long id) {
    if (RUNNING.size() >= MOST_RUNNING && !RUNNING.containsKey(id)) {
      RUNNING.remove(RUNNING.keySet().iterator().next());
    }
    return RUNNING.computeIfAbsent(id, unused -> new QueryRecord("query " + id, tally));
  }

  /** Spark announces no query that is run through its internal API, so that has no share. */
  private static synchronized QueryRecord unlisted() {
    return new QueryRecord("a query", tally);
  }

  private static void awaitListeners() {
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    try {
      if (context.isDefined()) {
        context.get().listenerBus().waitUntilEmpty();
      }
    } catch (TimeoutException late) {
      LOG.warn("Spark's listeners are behind, so the coverage lacks the latest queries", late);
    }
  }
}
