package dev.narrows.spark.stages;

import com.google.common.collect.Streams;
import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.spark.client.Figure;
import dev.narrows.spark.client.Request;
import dev.narrows.spark.client.RunSummary;
import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.execution.PlanBytes;
import dev.narrows.spark.execution.PlanCall;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.fragment.Fragment;
import dev.narrows.spark.translator.fragment.FragmentTranslator;
import dev.narrows.spark.translator.fragment.Piece;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * The plan that some or all of a fragment's tasks run. Each branch of a union has its own.
 *
 * @param stage the name under which servers keep it compiled
 * @param leaves the ids of the leaves that the feeds stand for
 */
record TaskPlan(PlanBytes plan, String stage, List<Integer> leaves, List<Feed> feeds, boolean sorts)
    implements Serializable {
  static TaskPlan of(Piece root, Set<Integer> partitioned, NarrowsFragmentExec.Work work) {
    try {
      return translate(root, partitioned, work);
    } catch (Unsupported late) {
      // The value of a subquery was not known when the fragment was planned.
      Feed refusal = new Feed.Refused(String.valueOf(late.getMessage()));
      return new TaskPlan(
          new PlanBytes(new byte[0]), "", List.of(root.id()), List.of(refusal), false);
    }
  }

  private static TaskPlan translate(
      Piece root, Set<Integer> partitioned, NarrowsFragmentExec.Work work) {
    Fragment fragment =
        FragmentTranslator.translate(
            root, work.keepsOrder(), partitioned::contains, work.switches());
    return new TaskPlan(
        new PlanBytes(fragment.plan()),
        UUID.randomUUID().toString(),
        fragment.leaves().stream().map(Piece::id).toList(),
        fragment.leaves().stream()
            .map(leaf -> Feed.of(leaf.operator(), !partitioned.contains(leaf.id())))
            .toList(),
        fragment.sorts());
  }

  /** Gives the batches as they come. It is for a plan that reads no shuffle. */
  Iterator<byte[]> stream(Map<Integer, Partition> partitions, PlanCall call, TaskContext task) {
    return call.run(request(open(partitions, task), null), task, RunningPlan::encodedBatch);
  }

  /** Runs the plan to its end, and gives its batches. A damaged block is reported to Spark. */
  Iterator<byte[]> runWhole(
      Map<Integer, Partition> partitions,
      PlanCall call,
      @Nullable ShuffleWrite shuffle,
      TaskContext task) {
    List<Feed.Opened> opened = open(partitions, task);
    PlanCall counting = call.alsoTelling(run -> countShuffledRows(opened, run));
    try {
      return HeldBack.all(
          counting.run(request(opened, shuffle), task, RunningPlan::encodedBatch), task);
    } catch (NarrowsFailure failure) {
      for (int input = 0; input < opened.size(); input++) {
        int number = input;
        opened.get(input).blocks().ifPresent(blocks -> blocks.reportDamage(failure, number));
      }
      throw failure;
    }
  }

  private List<Feed.Opened> open(Map<Integer, Partition> partitions, TaskContext task) {
    return Streams.zip(
            feeds.stream(),
            leaves.stream(),
            (feed, leaf) -> PlanCall.translated(task, () -> feed.open(partitions.get(leaf), task)))
        .toList();
  }

  private Request request(List<Feed.Opened> opened, @Nullable ShuffleWrite shuffle) {
    return new Request(
        plan.bytes(), opened.stream().map(Feed.Opened::input).toList(), stage, shuffle);
  }

  private void countShuffledRows(List<Feed.Opened> opened, RunSummary run) {
    for (int input = 0; input < opened.size(); input++) {
      Map<Figure, Long> figures =
          run.relations().getOrDefault(leaves.get(input).toString(), Map.of());
      opened
          .get(input)
          .blocks()
          .ifPresent(blocks -> blocks.countRows(figures.getOrDefault(Figure.ROWS, 0L)));
    }
  }
}
