package dev.narrows.spark.verify;

import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.report.QueryRecord;
import dev.narrows.spark.report.Verdict;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkThrowable;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.storage.StorageLevel;

/** One run of a subtree both ways. Its rows and its failures are always Spark's. */
public final class Verification {
  static final String FAILED = "It failed in Narrows, so Spark would have run it again";

  private static final int ROWS_IN_PARTITION = 100_000;
  private static final int MOST_CAUSES = 20;

  private final LogicalPlan plan;
  private final Function<LogicalPlan, SparkPlan> planInSpark;
  private final JavaSparkContext context;
  private final QueryRecord query;

  /** The function plans with nothing offloaded. */
  public Verification(
      LogicalPlan plan, Function<LogicalPlan, SparkPlan> planInSpark, SparkContext context) {
    this.plan = plan;
    this.planInSpark = planInSpark;
    this.context = JavaSparkContext.fromSparkContext(context);
    query = Coverage.currentQuery(context);
  }

  /** For a result that the driver collects. */
  public InternalRow[] collect(Supplier<InternalRow[]> offloaded) {
    Optional<JavaRDD<InternalRow>> narrows = runNarrows(() -> parallelize(offloaded.get()));
    InternalRow[] rows;
    try {
      rows = planInSpark.apply(plan).executeCollect();
    } catch (Exception failure) {
      narrows.ifPresent(unused -> judgeFailure(failure));
      throw failure;
    }
    narrows.ifPresent(own -> compare(parallelize(rows), own));
    return rows;
  }

  /** For a result of any size. Spark's rows are computed once, and kept until the query ends. */
  public RDD<InternalRow> execute(Supplier<RDD<InternalRow>> offloaded) {
    Optional<JavaRDD<InternalRow>> narrows = runNarrows(() -> offloaded.get().toJavaRDD());
    if (narrows.isPresent()) {
      try {
        JavaRDD<InternalRow> rows = kept(plan);
        compare(rows, narrows.get());
        return rows.rdd();
      } catch (Exception failure) {
        if (isCancellation(failure)) {
          throw failure;
        }
        judgeFailure(failure);
      }
    }
    // Whether a failure reaches the user depends on how much of this the parent reads.
    return planInSpark.apply(plan).execute();
  }

  private Optional<JavaRDD<InternalRow>> runNarrows(Supplier<JavaRDD<InternalRow>> offloaded) {
    if (!plan.deterministic()) {
      query.judge(Verdict.NONDETERMINISTIC);
      return Optional.empty();
    }
    return attempt(offloaded, FAILED);
  }

  private void compare(JavaRDD<InternalRow> spark, JavaRDD<InternalRow> narrows) {
    attempt(() -> new Comparison(plan, spark, narrows, this::kept).verdict(), "Comparing failed")
        .ifPresent(query::judge);
  }

  private JavaRDD<InternalRow> kept(LogicalPlan part) {
    JavaRDD<InternalRow> rows =
        planInSpark
            .apply(part)
            .execute()
            .toJavaRDD()
            .map(InternalRow::copy)
            .persist(StorageLevel.MEMORY_AND_DISK());
    query.whenEnded(() -> rows.unpersist(false));
    rows.count();
    return rows;
  }

  private <T> Optional<T> attempt(Supplier<T> step, String reason) {
    try {
      return Optional.of(step.get());
    } catch (Exception failure) {
      if (isCancellation(failure)) {
        throw failure;
      }
      NarrowsFailure.behind(failure).ifPresent(ours -> query.rerun(ours.code()));
      query.judge(Verdict.unverified(reason, rootCause(failure)));
      return Optional.empty();
    }
  }

  private void judgeFailure(Exception failure) {
    if (!isCancellation(failure)) {
      query.judge(onlySparkFails(failure));
    }
  }

  static Verdict onlySparkFails(Exception failure) {
    return Verdict.different("Spark fails, and Narrows does not", rootCause(failure));
  }

  private JavaRDD<InternalRow> parallelize(InternalRow[] rows) {
    return context.parallelize(Arrays.asList(rows), 1 + (rows.length / ROWS_IN_PARTITION));
  }

  private static boolean isCancellation(Exception failure) {
    return causes(failure)
        .anyMatch(
            cause ->
                cause instanceof InterruptedException
                    || (cause instanceof SparkThrowable coded
                        && "SPARK_JOB_CANCELLED".equals(coded.getCondition())));
  }

  private static String rootCause(Exception failure) {
    Throwable root = causes(failure).reduce(failure, (effect, cause) -> cause);
    return String.valueOf(root.getMessage()).lines().findFirst().orElse("");
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES);
  }
}
