package dev.narrows.executor.pipeline;

import dev.narrows.executor.profile.Meter;
import java.util.ArrayList;
import java.util.List;

/** One worker's account of a step of its pipeline: whose work that is, and whose rows it takes. */
final class Station {
  private final List<Meter> producers = new ArrayList<>();
  private Meter owner;
  private long rows;

  Station(Meter owner) {
    this.owner = owner;
  }

  /** Rows cross this boundary just before they arrive. */
  void follow(Boundary boundary) {
    producers.add(boundary.producer());
    owner = boundary.consumer();
  }

  Meter owner() {
    return owner;
  }

  void count(int newRows) {
    rows += newRows;
  }

  void report() {
    producers.forEach(producer -> producer.add(Meter.Count.ROWS, rows));
  }
}
