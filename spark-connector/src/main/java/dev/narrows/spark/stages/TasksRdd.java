package dev.narrows.spark.stages;

import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** An RDD with a partition for each task of a fragment. */
abstract class TasksRdd<T> extends RDD<T> {
  private final FragmentTasks tasks;

  TasksRdd(FragmentTasks tasks, ClassTag<T> tag) {
    super(tasks.sparksRows(), tag);
    this.tasks = tasks;
  }

  abstract java.util.Iterator<T> compute(
      FragmentTasks all, FragmentTasks.Share share, TaskContext task);

  @Override
  public final Partition[] getPartitions() {
    return tasks.partitions();
  }

  @Override
  public final scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
    return CollectionConverters.asScala(compute(tasks, (FragmentTasks.Share) partition, task));
  }

  @Override
  public scala.Enumeration.Value getOutputDeterministicLevel() {
    scala.Enumeration.Value sparks = super.getOutputDeterministicLevel();
    return sparks.equals(DeterministicLevel.DETERMINATE()) && !tasks.isResumable()
        ? DeterministicLevel.UNORDERED()
        : sparks;
  }
}
