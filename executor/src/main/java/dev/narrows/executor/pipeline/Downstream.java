package dev.narrows.executor.pipeline;

import dev.narrows.executor.profile.Meter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The rest of a pipeline, built from its sink backwards. Several sources may feed it in turn. */
public final class Downstream {
  private final List<Transform> transforms;
  private final Sink sink;
  private final AtomicLong sequence;

  public Downstream(Sink sink) {
    this(List.of(), sink, new AtomicLong());
  }

  private Downstream(List<Transform> transforms, Sink sink, AtomicLong sequence) {
    this.transforms = transforms;
    this.sink = sink;
    this.sequence = sequence;
  }

  /** This, with the transform in front of it. */
  public Downstream behind(Transform transform) {
    List<Transform> longer = new ArrayList<>(transforms);
    longer.addFirst(transform);
    return new Downstream(longer, sink, sequence);
  }

  /** This, as the operator with the consumer's meter, taking the rows of another. */
  public Downstream between(Meter producer, Meter consumer) {
    return producer.equals(consumer) ? this : behind(new Boundary(producer, consumer));
  }

  public boolean mayFinishEarly() {
    return transforms.stream().anyMatch(Transform::mayFinishEarly);
  }

  /** Whether no further rows can reach the sink. */
  public boolean isFinished() {
    return transforms.stream().anyMatch(Transform::isFinished);
  }

  /** The stage that runs the whole pipeline. The source is made when the stage starts. */
  public Stage fedBy(Supplier<Source> sources) {
    return new Stage.Deferred(
        () -> {
          Source source = sources.get();
          MorselQueue morsels = new MorselQueue(source.morselCount(), sequence);
          return List.of(
              new Stage.Parallel(
                  source.mostWorkers(),
                  worker -> new Driver(source, morsels, transforms, sink, worker),
                  morsels::fractionDone));
        });
  }
}
