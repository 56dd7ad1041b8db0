package dev.narrows.spark.stages;

import com.google.common.base.Preconditions;
import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.extensions.proto.ShuffleWritten;
import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.execution.PlanCall;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.fragment.Piece;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.ApplyColumnarRulesAndInsertTransitions;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.RangeExec;
import org.apache.spark.sql.execution.SparkPlan;
import scala.jdk.javaapi.CollectionConverters;

/** All that the tasks of a fragment need: to run it in Narrows, and in Spark if that fails. */
final class FragmentTasks implements Serializable {
  /**
   * What one task reads.
   *
   * @param sparks the same, for Spark's operators
   * @param plan its place among the plans
   */
  record Share(int index, Partition sparks, int plan, Map<Integer, Partition> leaves)
      implements Partition {
    @Override
    public boolean equals(Object other) {
      return other instanceof Share share && index == share.index;
    }

    @Override
    public int hashCode() {
      return index;
    }

    /** Scala's trait leaves this to each class that has it. */
    @SuppressWarnings({"IdentifierName", "ReferenceEquality"})
    public boolean org$apache$spark$Partition$$super$equals(Object other) {
      return this == other;
    }
  }

  private final RDD<InternalRow> sparks;
  private final List<TaskPlan> plans = new ArrayList<>();
  private final transient List<Share> shares = new ArrayList<>();
  private final PlanCall call;
  private final boolean isResumable;
  private final boolean rerun;
  private final TaskNews news;

  private FragmentTasks(SparkPlan operators, NarrowsFragmentExec.Work work, PlanCall call) {
    this.call = call;
    // Generating code here would make every query pay for the few tasks that fall back.
    sparks =
        new ApplyColumnarRulesAndInsertTransitions(Scala.seq(List.of()), false)
            .apply(operators)
            .execute();
    isResumable = keepsSparksOrder(operators);
    rerun = work.rerun() && !work.verify();
    news = TaskNews.forCurrentQuery(sparks.sparkContext());
  }

  /** The operators' leaves are bound, and their subqueries have run. */
  static FragmentTasks of(SparkPlan operators, NarrowsFragmentExec.Work work, PlanCall call) {
    FragmentTasks tasks = new FragmentTasks(operators, work, call);
    Piece root = Piece.of(operators);
    Partition[] partitions = tasks.sparks.partitions();
    List<Map<Integer, Partition>> layout = TaskLayout.of(root);
    Preconditions.checkState(
        layout.size() == partitions.length, "Spark's operators have other partitions");
    Map<Set<Integer>, Integer> places = new HashMap<>();
    for (int index = 0; index < partitions.length; index++) {
      Set<Integer> leaves = layout.get(index).keySet();
      int place = places.computeIfAbsent(leaves, unseen -> tasks.plans.size());
      if (place == tasks.plans.size()) {
        tasks.plans.add(TaskPlan.of(root, leaves, work));
      }
      tasks.shares.add(new Share(index, partitions[index], place, layout.get(index)));
    }
    return tasks;
  }

  /** They are not computed unless they are needed, but tell Spark what the tasks depend on. */
  RDD<InternalRow> sparksRows() {
    return sparks;
  }

  Partition[] partitions() {
    return shares.toArray(Partition[]::new);
  }

  /** Whether the rows come in the order that Spark would give them, run after run. */
  boolean isResumable() {
    return isResumable;
  }

  boolean sorts() {
    return plans.stream().anyMatch(TaskPlan::sorts);
  }

  /** Unless Spark could take over at any row, none comes before the plan has succeeded. */
  Iterator<byte[]> batches(Share share, TaskContext task) {
    TaskPlan plan = plans.get(share.plan());
    return isResumable
        ? plan.stream(share.leaves(), call, task)
        : plan.runWhole(share.leaves(), call, null, task);
  }

  ShuffleWritten write(Share share, ShuffleWrite shuffle, TaskContext task) {
    AtomicReference<ShuffleWritten> written = new AtomicReference<>();
    plans
        .get(share.plan())
        .runWhole(
            share.leaves(), call.alsoTelling(run -> written.set(run.shuffle())), shuffle, task);
    return Objects.requireNonNull(written.get());
  }

  /** Spark's rows in place of ours, whose failure is thrown if there are to be no reruns. */
  Iterator<InternalRow> rerun(Share share, NarrowsFailure failure, TaskContext task) {
    if (!rerun) {
      throw failure;
    }
    failure.logRerun();
    news.rerun(failure.code());
    return CollectionConverters.asJava(sparks.iterator(share.sparks(), task));
  }

  private static boolean keepsSparksOrder(SparkPlan operator) {
    if (operator instanceof ProjectExec
        || operator instanceof FilterExec
        || operator instanceof LocalLimitExec) {
      return keepsSparksOrder(operator.children().head());
    }
    return operator instanceof FileSourceScanExec || operator instanceof RangeExec;
  }
}
