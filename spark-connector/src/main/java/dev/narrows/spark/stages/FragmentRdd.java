package dev.narrows.spark.stages;

import dev.narrows.spark.execution.Resuming;
import java.util.Iterator;
import org.apache.spark.TaskContext;

/** The rows of each partition from Narrows, and the rest of them from Spark if that fails. */
final class FragmentRdd<T> extends TasksRdd<T> {
  private final Delivery<T> delivery;

  FragmentRdd(FragmentTasks tasks, Delivery<T> delivery) {
    super(tasks, delivery.tag());
    this.delivery = delivery;
  }

  @Override
  Iterator<T> compute(FragmentTasks tasks, FragmentTasks.Share share, TaskContext task) {
    return new Resuming<>(
        () -> delivery.ofBatches(tasks.batches(share, task)),
        delivery::rowCount,
        (failure, rowsGiven) ->
            delivery.ofRows(Resuming.skipping(rowsGiven, tasks.rerun(share, failure, task))));
  }
}
