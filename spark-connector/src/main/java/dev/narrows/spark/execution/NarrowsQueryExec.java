package dev.narrows.spark.execution;

import dev.narrows.spark.Settings;
import dev.narrows.spark.client.RunSummary;
import dev.narrows.spark.report.Coverage;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.plan.Subtree;
import dev.narrows.spark.translator.relation.FileAccess;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.CollectionAccumulator;
import scala.Tuple2;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Runs a whole subtree as one plan, in one task. No row leaves until the plan has ended, so Spark
 * can always take its place.
 */
public final class NarrowsQueryExec extends NarrowsExec {
  /**
   * What decides the rows and their partitions.
   *
   * @param keepsSparksPartitions whether only a collect runs the plan, because Spark would not
   *     shuffle, and any other reader must see the partitions of the source
   * @param inStages whether it is only here to be verified, and runs in stages mode
   */
  public record Work(
      PlanBytes plan,
      List<FileAccess> access,
      boolean keepsSparksPartitions,
      int mostPartitions,
      int batchSize,
      boolean rerun,
      boolean verify,
      boolean inStages)
      implements Serializable {}

  private final Work work;
  private final transient SparksPlan original;

  public NarrowsQueryExec(
      Seq<Attribute> output, Seq<SparkPlan> children, Work work, SparksPlan original) {
    super(output, children, work);
    this.work = work;
    this.original = original;
  }

  public static NarrowsQueryExec of(
      Subtree subtree,
      LogicalPlan logical,
      Settings settings,
      boolean inStages,
      Function<LogicalPlan, SparkPlan> planner) {
    Work work =
        new Work(
            new PlanBytes(subtree.plan()),
            subtree.access(),
            !subtree.shape().shuffles(),
            subtree.shape().mostPartitions(),
            settings.batchSize(),
            settings.rerun(),
            settings.verify(),
            inStages);
    return new NarrowsQueryExec(
        logical.output(),
        Scala.seq(
            List.of(
                NarrowsOperator.of(
                    subtree.root(),
                    input -> planner.apply(Objects.requireNonNull(input.input()))))),
        work,
        new SparksPlan(logical));
  }

  @Override
  public InternalRow[] executeCollect() {
    return executeQuery(
        () ->
            work.verify()
                ? original
                    .verification(session())
                    .collect(
                        work.inStages()
                            ? () -> original.inStages(session()).executeCollect()
                            : this::collect)
                : orSpark(this::collect, SparkPlan::executeCollect));
  }

  @Override
  public Tuple2<Object, scala.collection.Iterator<InternalRow>> executeCollectIterator() {
    InternalRow[] rows = executeCollect();
    return new Tuple2<>(
        (long) rows.length, CollectionConverters.asScala(Arrays.asList(rows).iterator()));
  }

  @Override
  public RDD<InternalRow> doExecute() {
    if (work.keepsSparksPartitions()) {
      return original.withOffloadedScans(session()).execute();
    }
    return work.verify()
        ? original
            .verification(session())
            .execute(
                work.inStages() ? () -> original.inStages(session()).execute() : this::distribute)
        : orSpark(this::distribute, SparkPlan::execute);
  }

  /** Whether {@link #executeEncoded} can stand in for {@link #execute}. */
  boolean givesBatches() {
    return !work.keepsSparksPartitions() && !work.verify();
  }

  JavaRDD<byte[]> executeEncoded() {
    return executeQuery(() -> orSpark(this::spread, InputBatches::ofRows));
  }

  private InternalRow[] collect() {
    long mostBytes = sparkContext().conf().getSizeAsBytes("spark.driver.maxResultSize", "1g");
    List<byte[]> batches = run(mostBytes > 0 ? mostBytes : Long.MAX_VALUE, CollectJob::run);
    return Rows.collect(batches, types());
  }

  private RDD<InternalRow> distribute() {
    List<DataType> types = types();
    return spread().mapPartitions(batches -> Rows.decode(batches, types)).rdd();
  }

  private JavaRDD<byte[]> spread() {
    return run(
        Long.MAX_VALUE, result -> BatchShuffle.spread(result, work.mostPartitions(), conf()));
  }

  private <T> T run(long mostBytes, Function<RDD<byte[]>, T> job) {
    CollectionAccumulator<RunSummary> runs = sparkContext().collectionAccumulator();
    PlanCall call = newCall(types(), work.batchSize(), runs::add);
    T result =
        QueryRdd.of(sparkContext(), call, work.plan(), work.access(), inputs(), mostBytes)
            .runBy(job);
    runs.value().stream()
        .findFirst()
        .ifPresent(run -> OperatorMetrics.post(sparkContext(), metricsOfPlan(), run));
    return result;
  }

  private <T> T orSpark(Supplier<T> offloaded, Function<SparkPlan, T> inSpark) {
    try {
      return offloaded.get();
    } catch (Exception thrown) {
      NarrowsFailure failure = NarrowsFailure.behind(thrown).orElse(null);
      if (failure == null || !work.rerun()) {
        throw thrown;
      }
      failure.logRerun();
      Coverage.currentQuery(sparkContext()).rerun(failure.code());
      return inSpark.apply(original.alone(session()));
    }
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    // Only the driver has the logical plan, and only planning asks.
    return original == null ? super.outputOrdering() : original.ordering();
  }

  @Override
  public String nodeName() {
    return "NarrowsQuery";
  }

  @Override
  public String argString(int maxFields) {
    return work.inStages() ? "mode=stages" : "mode=single";
  }

  @Override
  public Seq<Object> otherCopyArgs() {
    return Scala.seq(Collections.singletonList(original));
  }

  @Override
  protected NarrowsExec withChildren(Seq<SparkPlan> newChildren) {
    return new NarrowsQueryExec(output(), newChildren, work, original);
  }
}
