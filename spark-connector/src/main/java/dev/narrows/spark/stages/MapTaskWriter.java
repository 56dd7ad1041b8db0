package dev.narrows.spark.stages;

import com.google.common.collect.Iterators;
import com.google.common.primitives.Longs;
import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.extensions.proto.ShuffleWritten;
import dev.narrows.spark.execution.MapOutputs;
import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.execution.PlanCall;
import java.io.File;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.apache.spark.scheduler.MapStatus;
import org.apache.spark.shuffle.ShuffleWriteMetricsReporter;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleWriteMetricsReporter;
import org.apache.spark.sql.types.DataType;
import scala.Product2;
import scala.Tuple2;
import scala.collection.immutable.Map;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/**
 * Has the server write a map task's output. If that fails, Spark writes its own rows in its own
 * way.
 */
final class MapTaskWriter extends ShuffleWriteProcessor {
  private final FragmentTasks tasks;
  private final Routes routes;
  private final List<DataType> types;
  private final ShuffleWrite request;
  private final Map<String, SQLMetric> metrics;

  /** The request lacks what differs from task to task. */
  MapTaskWriter(
      FragmentTasks tasks,
      Routes routes,
      List<DataType> types,
      ShuffleWrite request,
      Map<String, SQLMetric> metrics) {
    this.tasks = tasks;
    this.routes = routes;
    this.types = types;
    this.request = request;
    this.metrics = metrics;
  }

  /** What Spark passes to {@link #write}: no rows, but one record that names the task's share. */
  RDD<Product2<Object, InternalRow>> records(boolean mayVary) {
    return new Shares(tasks, mayVary);
  }

  @Override
  public ShuffleWriteMetricsReporter createMetricsReporter(TaskContext task) {
    return new SQLShuffleWriteMetricsReporter(task.taskMetrics().shuffleWriteMetrics(), metrics);
  }

  @Override
  public MapStatus write(
      scala.collection.Iterator<Object> records,
      ShuffleDependency<?, ?, ?> shuffle,
      long mapId,
      int mapIndex,
      TaskContext task) {
    FragmentTasks.Share share = (FragmentTasks.Share) ((Product2<?, ?>) records.next())._1();
    ShuffleWriteMetricsReporter reporter = createMetricsReporter(task);
    try {
      return MapOutputs.commit(
          shuffle, mapId, task, reporter, file -> writeTo(file, share, reporter, task));
    } catch (NarrowsFailure failure) {
      Iterator<Object> routed = routed(tasks.rerun(share, failure, task), share.index());
      return super.write(CollectionConverters.asScala(routed), shuffle, mapId, mapIndex, task);
    }
  }

  private long[] writeTo(
      File file, FragmentTasks.Share share, ShuffleWriteMetricsReporter reporter, TaskContext task)
      throws IOException {
    file.createNewFile();
    ShuffleWrite.Builder own = request.toBuilder().setPath(file.getAbsolutePath());
    ShuffleWrite routed =
        PlanCall.translated(task, () -> routes.addedTo(own, share.index()).build());
    ShuffleWritten written = tasks.write(share, routed, task);
    long[] lengths = Longs.toArray(written.getLengthsList());
    reporter.incRecordsWritten(written.getRows());
    reporter.incBytesWritten(Arrays.stream(lengths).sum());
    // Adaptive execution chooses joins by this, and a row of Spark's has a word for its NULLs.
    metrics.apply("dataSize").add(written.getLoadedBytes() + (written.getRows() * Long.BYTES));
    return lengths;
  }

  private Iterator<Object> routed(Iterator<InternalRow> rows, int mapIndex) {
    ToIntFunction<InternalRow> partitions = routes.forSpark(types.size(), mapIndex);
    UnsafeProjection withoutKeys = UnsafeProjection.create(types.toArray(DataType[]::new));
    return Iterators.transform(
        rows, row -> new Tuple2<>(partitions.applyAsInt(row), withoutKeys.apply(row).copy()));
  }

  private static final class Shares extends TasksRdd<Product2<Object, InternalRow>> {
    private final boolean mayVary;

    Shares(FragmentTasks tasks, boolean mayVary) {
      super(tasks, ClassTag.apply(Product2.class));
      this.mayVary = mayVary;
    }

    @Override
    public scala.Enumeration.Value getOutputDeterministicLevel() {
      return mayVary ? DeterministicLevel.INDETERMINATE() : super.getOutputDeterministicLevel();
    }

    @Override
    Iterator<Product2<Object, InternalRow>> compute(
        FragmentTasks all, FragmentTasks.Share share, TaskContext task) {
      return Iterators.singletonIterator(new Tuple2<>(share, InternalRow.empty()));
    }
  }
}
