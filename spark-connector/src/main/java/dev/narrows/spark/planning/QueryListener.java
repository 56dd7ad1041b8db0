package dev.narrows.spark.planning;

import dev.narrows.spark.Settings;
import dev.narrows.spark.execution.NarrowsOperator;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.report.CoverageReport;
import dev.narrows.spark.report.QueryRecord;
import dev.narrows.spark.report.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.SparkConf;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Counts each query when it has ended, and so by the last of its adaptive plans. */
public final class QueryListener extends SparkListener {
  private static final Logger LOG = LoggerFactory.getLogger(QueryListener.class);

  private final SparkConf application;

  // A session's settings may have changed by the time that we hear of a query's end.
  private final Set<Long> logged = new HashSet<>();
  private final Set<Long> verified = new HashSet<>();

  private QueryListener(SparkConf application) {
    this.application = application;
  }

  public static void addTo(SparkContext context) {
    Coverage.clear();
    context.addSparkListener(new QueryListener(context.conf()));
  }

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionStart start) {
      if (isOn(Settings.LOG_FALLBACKS, start)) {
        logged.add(start.executionId());
      }
      if (isOn(Settings.VERIFY, start)) {
        verified.add(start.executionId());
      }
    } else if (event instanceof SparkListenerSQLExecutionEnd end) {
      onQueryEnd(end);
    }
  }

  @Override
  public void onApplicationEnd(SparkListenerApplicationEnd end) {
    CoverageReport report = Coverage.reportAtOnce();
    if (Boolean.parseBoolean(application.get(Settings.LOG_COVERAGE, "").strip())) {
      LOG.warn("{}", report);
    }
    String file = application.get(Settings.COVERAGE_FILE, "");
    try {
      if (!file.isEmpty()) {
        Files.writeString(Path.of(file), report.toString());
      }
    } catch (IOException | InvalidPathException failure) {
      LOG.warn("Narrows could not write {}: {}\n{}", file, failure, report);
    }
  }

  private void onQueryEnd(SparkListenerSQLExecutionEnd end) {
    long id = end.executionId();
    boolean isLogged = logged.remove(id);
    boolean isVerified = verified.remove(id);
    QueryRecord query = Coverage.endedQuery(id);
    Optional<SparkPlan> plan = planOf(end).filter(QueryListener::isQuery);
    if (plan.isPresent()) {
      if (isVerified && !end.qe().optimizedPlan().deterministic()) {
        query.judge(Verdict.NONDETERMINISTIC);
      }
      List<Fallbacks.Fallback> fallbacks = Fallbacks.of(plan.get());
      query.count(
          offloadedOperators(plan.get()),
          fallbacks.stream().map(Fallbacks.Fallback::reason).toList());
      if (isLogged && !fallbacks.isEmpty()) {
        LOG.warn(
            "Narrows left to Spark in query {}:\n{}",
            id,
            new FallbackExplanation().generateExtendedInfo(plan.get()).strip());
      }
    }
    query.end();
  }

  private boolean isOn(String setting, SparkListenerSQLExecutionStart start) {
    Option<String> own = start.modifiedConfigs().get(setting);
    return Boolean.parseBoolean(
        (own.isDefined() ? own.get() : application.get(setting, "")).strip());
  }

  private static Optional<SparkPlan> planOf(SparkListenerSQLExecutionEnd end) {
    try {
      return Optional.ofNullable(end.qe()).map(QueryExecution::executedPlan);
    } catch (Exception neverPlanned) {
      return Optional.empty();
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
