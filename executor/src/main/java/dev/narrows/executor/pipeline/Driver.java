package dev.narrows.executor.pipeline;

import com.google.common.util.concurrent.AtomicDouble;
import dev.narrows.executor.function.spark.aggregate.RowPositions;
import dev.narrows.executor.profile.Meter;
import dev.narrows.executor.profile.Stopwatch;
import dev.narrows.executor.vector.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * One worker's instance of a pipeline. Each step pushes one batch as far towards the sink as it
 * goes.
 */
final class Driver implements Task {
  private final MorselQueue morsels;
  private final List<Transform.Processor> processors = new ArrayList<>();

  /** One for each processor, and the last for the writer. */
  private final Station[] stations;

  private final Sink.Writer writer;
  private final List<Step> steps;
  private final Source.Reader reader;
  private final MorselNumber morselNumber = new MorselNumber();
  private final Stopwatch stopwatch;
  private final Meter sourceMeter;
  private final AtomicDouble tally;
  private int morselsDone;
  private boolean inMorsel;

  /** How many processors, from the first, hold an input that they may have more output for. */
  private int depth;

  private static final class MorselNumber implements Step {
    private long sequence;

    @Override
    public void beginMorsel(long newSequence) {
      sequence = newSequence;
    }
  }

  Driver(Source source, MorselQueue morsels, List<Transform> transforms, Sink sink, Worker worker) {
    this.morsels = morsels;
    tally = morsels.newTally();
    stopwatch = worker.stopwatch();
    sourceMeter = stopwatch.running();
    Worker owner = worker;
    List<Station> accounts = new ArrayList<>(List.of(new Station(sourceMeter)));
    for (Transform transform : transforms) {
      if (transform instanceof Boundary boundary) {
        owner = worker.chargedTo(boundary.consumer());
        accounts.getLast().follow(boundary);
      } else {
        processors.add(transform.newProcessor(owner));
        accounts.add(new Station(accounts.getLast().owner()));
      }
    }
    stations = accounts.toArray(Station[]::new);
    writer = sink.newWriter(owner);
    steps = new ArrayList<>(processors);
    steps.add(writer);
    steps.add(morselNumber);
    reader = source.newReader(worker);
  }

  @Override
  public @Nullable CompletableFuture<?> blocked() {
    if (!inMorsel) {
      return null;
    }
    for (Step step : steps) {
      CompletableFuture<?> blocked = step.blocked();
      if (blocked != null) {
        return blocked;
      }
    }
    return depth == 0 ? reader.blocked() : null;
  }

  @Override
  public boolean step() {
    if (!inMorsel) {
      return beginMorsel();
    }
    RowPositions.enter(morselNumber.sequence);
    // The clock is read between steps anyway.
    stopwatch.switchAtLastReading(depth > 0 ? stations[depth - 1].owner() : sourceMeter);
    if (depth > 0) {
      Batch more = isFinishedFrom(depth) ? null : processors.get(depth - 1).more();
      if (more == null) {
        depth--;
      } else {
        push(more);
      }
      return true;
    }
    Batch batch = isFinishedFrom(0) ? null : reader.next();
    if (batch == null) {
      endMorsel();
    } else {
      tally.lazySet(morselsDone + reader.fractionBehind());
      push(batch);
    }
    return true;
  }

  @Override
  public void close() {
    Arrays.stream(stations).forEach(Station::report);
    reader.close();
  }

  private boolean beginMorsel() {
    int morsel = isFinishedFrom(0) ? MorselQueue.NONE : morsels.take(steps);
    if (morsel == MorselQueue.NONE) {
      stopwatch.switchTo(stations[processors.size()].owner());
      writer.finish();
      return false;
    }
    stopwatch.switchTo(sourceMeter);
    reader.open(morsel);
    inMorsel = true;
    return true;
  }

  private void endMorsel() {
    for (int index = 0; index < steps.size(); index++) {
      stopwatch.switchTo(stations[Math.min(index, processors.size())].owner());
      steps.get(index).endMorsel();
    }
    tally.lazySet(++morselsDone);
    inMorsel = false;
  }

  private void push(Batch first) {
    Batch batch = first;
    while (batch.size() > 0) {
      stations[depth].count(batch.size());
      stopwatch.switchTo(stations[depth].owner());
      if (depth == processors.size()) {
        writer.write(batch);
        return;
      }
      Batch output = processors.get(depth).process(batch);
      if (output == null) {
        return;
      }
      batch = output;
      depth++;
    }
  }

  private boolean isFinishedFrom(int first) {
    for (int index = first; index < processors.size(); index++) {
      if (processors.get(index).isFinished()) {
        return true;
      }
    }
    return false;
  }
}
