package dev.narrows.spark.execution;

import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.files.Loans;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.translator.plan.ScanChain;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** The rows of each partition from Narrows, and the rest of them from Spark if that fails. */
final class FragmentRdd<T> extends RDD<T> {
  private final RDD<InternalRow> sparks;
  private final ScanChain chain;
  private final PlanCall call;
  private final Delivery<T> delivery;
  private final boolean rerun;
  private final TaskNews news;

  /** Spark's rows are not computed unless they are needed, but its partitions name the files. */
  FragmentRdd(
      RDD<InternalRow> sparks,
      ScanChain chain,
      PlanCall call,
      Delivery<T> delivery,
      boolean rerun) {
    super(sparks, delivery.tag());
    this.sparks = sparks;
    this.chain = chain;
    this.call = call;
    this.delivery = delivery;
    this.rerun = rerun;
    news = TaskNews.forCurrentQuery(sparks.sparkContext());
  }

  @Override
  public Partition[] getPartitions() {
    return sparks.partitions();
  }

  @Override
  public scala.collection.Iterator<T> compute(Partition partition, TaskContext task) {
    Loans.lend(chain.access(), task);
    return CollectionConverters.asScala(new PartitionItems((FilePartition) partition, task));
  }

  private final class PartitionItems implements Iterator<T> {
    private final FilePartition partition;
    private final TaskContext task;
    private @Nullable Iterator<T> items;
    private long rowsReceived;

    PartitionItems(FilePartition partition, TaskContext task) {
      this.partition = partition;
      this.task = task;
    }

    @Override
    public boolean hasNext() {
      try {
        if (items == null) {
          byte[] plan = chain.planFor(List.of(partition.files()));
          items = delivery.ofBatches(call.run(plan, List.of(), task, this::counted));
        }
        return items.hasNext();
      } catch (NarrowsFailure failure) {
        items = delivery.ofRows(restFromSpark(failure));
        return items.hasNext();
      }
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return Objects.requireNonNull(items).next();
    }

    /** A failure shows only once the batch before it has been given whole. */
    private ColumnarBatch counted(RunningPlan running) {
      rowsReceived += running.batch().numRows();
      return running.batch();
    }

    private Iterator<InternalRow> restFromSpark(NarrowsFailure failure) {
      if (!rerun) {
        throw failure;
      }
      failure.logRerun();
      news.rerun(failure.code());
      Iterator<InternalRow> all = CollectionConverters.asJava(sparks.iterator(partition, task));
      for (long row = 0; row < rowsReceived && all.hasNext(); row++) {
        all.next();
      }
      return all;
    }
  }
}
