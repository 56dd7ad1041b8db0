package dev.narrows.spark.report;

import org.apache.spark.SparkContext;
import org.apache.spark.util.AccumulatorV2;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Carries a task's rerun and its verdict to the record of its query on the driver. */
public final class TaskNews extends AccumulatorV2<Void, Void> {
  private static final long serialVersionUID = 1;

  /** Only the driver's own accumulator has it. */
  private final transient @Nullable QueryRecord query;

  private @Nullable String rerun;
  private Verdict.@Nullable Kind kind;
  private String reason = "";
  private String details = "";

  private TaskNews(@Nullable QueryRecord query) {
    this.query = query;
  }

  /** For the query that this thread of the driver is running. */
  public static TaskNews forCurrentQuery(SparkContext context) {
    TaskNews news = new TaskNews(Coverage.currentQuery(context));
    boolean hearsFailedTasks = true;
    news.register(context, Option.empty(), hearsFailedTasks);
    return news;
  }

  /** The reason names no value. */
  public void rerun(String why) {
    rerun = why;
  }

  /** A task may read several partitions. */
  public void judge(Verdict verdict) {
    if (kind == null || verdict.kind().compareTo(kind) > 0) {
      kind = verdict.kind();
      reason = verdict.reason();
      details = verdict.details();
    }
  }

  @Override
  public void merge(AccumulatorV2<Void, Void> other) {
    TaskNews task = (TaskNews) other;
    if (query != null && task.rerun != null) {
      query.rerun(task.rerun);
    }
    if (query != null && task.kind != null) {
      query.judge(new Verdict(task.kind, task.reason, task.details));
    }
  }

  @Override
  public boolean isZero() {
    return rerun == null && kind == null;
  }

  @Override
  public TaskNews copy() {
    TaskNews copy = new TaskNews(null);
    copy.rerun = rerun;
    if (kind != null) {
      copy.judge(new Verdict(kind, reason, details));
    }
    return copy;
  }

  @Override
  public void reset() {
    rerun = null;
    kind = null;
  }

  /** News comes in two kinds, each with its own method. */
  @Override
  public void add(Void nothing) {}

  @Override
  public @Nullable Void value() {
    return null;
  }
}
