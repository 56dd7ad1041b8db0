package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsOperator;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.report.FinalReport;
import dev.narrows.spark.report.QueryRecord;
import dev.narrows.spark.report.Verdict;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.CommandResultExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.command.ExecutedCommandExec;
import org.apache.spark.sql.execution.datasources.v2.V2CommandExec;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart;
import org.apache.spark.sql.internal.SQLConf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.jdk.javaapi.CollectionConverters;

/** Counts each query when it has ended, and so by the last of its adaptive plans. */
public final class QueryListener extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger(QueryListener.class);

  /** A session's settings may have changed by the time that we hear of a query's end. */
  private final Map<Long, Map<String, String>> settingsAtStart = new HashMap<>();

  private FinalReport finalReport = FinalReport.NONE;

  private QueryListener() {}

  public static void addTo(SparkContext context) {
    Coverage.clear();
    context.addSparkListener(new QueryListener());
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart start) {
      boolean isPlanned = !start.sparkPlanInfo().nodeName().isEmpty();
      if (isPlanned) {
        settingsAtStart.put(
            start.executionId(), CollectionConverters.asJava(start.modifiedConfigs()));
      }
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      QueryRecord query = Coverage.endedQuery(end.executionId());
      Map<String, String> settings = settingsAtStart.remove(end.executionId());
      if (settings != null && end.qe() != null) {
        count(query, settings, end.qe());
      }
      query.end();
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    finalReport.deliver(Coverage.reportAtOnce());
  }

  private void count(QueryRecord query, Map<String, String> settings, QueryExecution execution) {
    boolean isVerified = isOn(Settings.VERIFY, settings, execution);
    // The event hides a value that looks like a secret, as a path may.
    String file =
        execution.sparkSession().sessionState().conf().getConfString(Settings.COVERAGE_FILE, "");
    finalReport =
        finalReport.and(
            new FinalReport(isVerified || isOn(Settings.LOG_COVERAGE, settings, execution), file));
    SparkPlan plan = execution.executedPlan();
    if (!isQuery(plan)) {
      return;
    }
    if (isVerified && !execution.optimizedPlan().deterministic()) {
      query.judge(Verdict.NONDETERMINISTIC);
    }
    List<String> reasons = Fallbacks.of(plan).stream().map(Fallbacks.Fallback::reason).toList();
    query.count(offloadedOperators(plan), reasons);
    if (!reasons.isEmpty() && isOn(Settings.LOG_FALLBACKS, settings, execution)) {
      LOG.warn(
          "Narrows left to Spark in {}:\n{}",
          query.name(),
          new FallbackExplanation().generateExtendedInfo(plan).strip());
    }
  }

  /** The event has only those settings that differ from what all sessions share. */
  private static boolean isOn(
      String setting, Map<String, String> modified, QueryExecution execution) {
    String shared = execution.sparkSession().sharedState().conf().get(setting, "false");
    SQLConf conf = new SQLConf();
    conf.setConfString(setting, modified.getOrDefault(setting, shared));
    try {
      return new Settings(conf).flag(setting, false);
    } catch (Unsupported malformed) {
      LOG.warn(malformed.getMessage());
      return false;
    }
  }

  /** A command that has a query either has it as a child, or runs it under a number of its own. */
  private static boolean isQuery(SparkPlan plan) {
    boolean isCommand = plan instanceof ExecutedCommandExec || plan instanceof V2CommandExec;
    return !(plan instanceof CommandResultExec) && !(isCommand && plan.children().isEmpty());
  }

  private static int offloadedOperators(SparkPlan plan) {
    return (int)
        Fallbacks.nodes(plan).stream()
            .filter(node -> node instanceof NarrowsOperator operator && !operator.isInput())
            .count();
  }
}
