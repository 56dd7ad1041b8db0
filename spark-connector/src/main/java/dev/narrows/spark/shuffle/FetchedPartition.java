package dev.narrows.spark.shuffle;

import com.google.common.collect.Iterators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.narrows.extensions.ShuffleFrames;
import dev.narrows.extensions.proto.InputSource;
import dev.narrows.extensions.proto.ShuffleBlocks;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.client.Request;
import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.columns.EncodedBatches;
import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.execution.PlanCall;
import dev.narrows.spark.execution.Resuming;
import dev.narrows.spark.execution.Rows;
import dev.narrows.spark.report.SavedPlans;
import dev.narrows.spark.translator.fragment.FragmentTranslator;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.shuffle.ShuffleReadMetricsReporter;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;

/** The blocks of one partition, within reach for as long as their task runs. */
public final class FetchedPartition {
  private static final int BATCH_ROWS = 8192;

  /** A server that has died is restarted, which a call may be too early to notice. */
  private static final int MOST_TRIES = 4;

  private static final long MILLISECONDS_BETWEEN_TRIES = 200;

  private final List<LocalBlock> blocks;
  private final List<DataType> types;
  private final Serializer serializer;
  private final TaskContext task;
  private final ShuffleReadMetricsReporter metrics;

  FetchedPartition(
      List<LocalBlock> blocks,
      List<DataType> types,
      Serializer serializer,
      TaskContext task,
      ShuffleReadMetricsReporter metrics) {
    this.blocks = blocks;
    this.types = types;
    this.serializer = serializer;
    this.task = task;
    this.metrics = metrics;
  }

  /** The server reads the blocks itself, unless any is in Spark's format. */
  public Input asInput() {
    boolean areColumnar = blocks.stream().allMatch(LocalBlock::isColumnar);
    return new Input(
        types, () -> EncodedBatches.encode(rows(), types), areColumnar ? sourceOf(blocks) : null);
  }

  /** If the failure is that of a block of {@link #asInput}, has Spark make that block again. */
  public void reportDamage(NarrowsFailure failure, int input) {
    reportDamage(failure, input, blocks);
  }

  public void countRows(long rows) {
    metrics.incRecordsRead(rows);
    task.taskMetrics().mergeShuffleReadMetrics();
  }

  /** In the order of the blocks. Each is valid until the next is asked for. */
  Iterator<InternalRow> rows() {
    List<List<LocalBlock>> runs = new ArrayList<>();
    boolean inColumnarRun = false;
    for (LocalBlock block : blocks) {
      if (!inColumnarRun || !block.isColumnar()) {
        runs.add(new ArrayList<>());
      }
      runs.get(runs.size() - 1).add(block);
      inColumnarRun = block.isColumnar();
    }
    return Iterators.concat(
        Iterators.transform(
            runs.iterator(),
            run ->
                run.get(0).isColumnar()
                    ? decoded(run, 1)
                    : run.get(0).sparksRows(serializer, task)));
  }

  private Iterator<InternalRow> decoded(List<LocalBlock> run, int attempt) {
    PlanCall call = new PlanCall(types, BATCH_ROWS, SavedPlans.NONE, summary -> {});
    Request request =
        new Request(
            FragmentTranslator.echo(types),
            List.of(new Input(types, Collections::emptyIterator, sourceOf(run))));
    return new Resuming<>(
        () -> Rows.decode(call.run(request, task, RunningPlan::encodedBatch), types),
        row -> 1,
        (failure, rowsGiven) -> {
          reportDamage(failure, 0, run);
          if (attempt == MOST_TRIES) {
            throw failure;
          }
          Uninterruptibles.sleepUninterruptibly(
              attempt * MILLISECONDS_BETWEEN_TRIES, TimeUnit.MILLISECONDS);
          return Resuming.skipping(rowsGiven, decoded(run, attempt + 1));
        });
  }

  private static void reportDamage(NarrowsFailure failure, int input, List<LocalBlock> sent) {
    Optional<ShuffleFrames.Place> place =
        ShuffleFrames.Place.in(String.valueOf(failure.getMessage()));
    if (failure.code().equals("DAMAGED_BLOCK")
        && place.isPresent()
        && place.get().input() == input) {
      throw sent.get(place.get().block()).origin().lost(failure);
    }
  }

  private static InputSource sourceOf(List<LocalBlock> blocks) {
    ShuffleBlocks.Builder ranges = ShuffleBlocks.newBuilder();
    for (LocalBlock block : blocks) {
      ranges
          .addBlocksBuilder()
          .setPath(block.file().getAbsolutePath())
          .setOffset(block.offset())
          .setLength(block.length());
    }
    return InputSource.newBuilder().setBlocks(ranges).build();
  }
}
