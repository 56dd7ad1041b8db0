package dev.narrows.spark.execution;

import dev.narrows.spark.client.RunningPlan;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.translator.plan.ScanChain;
import dev.narrows.spark.verify.CheckedRows;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The rows of each partition from Narrows, and the rest of them from Spark if that fails. */
final class FragmentRdd extends RDD<InternalRow> {
  private final RDD<InternalRow> sparks;
  private final ScanChain chain;
  private final PlanCall call;
  private final boolean rerun;
  private final boolean verify;
  private final TaskNews news;

  /** Spark's rows are not computed unless they are needed, but its partitions name the files. */
  FragmentRdd(
      RDD<InternalRow> sparks, ScanChain chain, PlanCall call, boolean rerun, boolean verify) {
    super(sparks, ClassTag.apply(InternalRow.class));
    this.sparks = sparks;
    this.chain = chain;
    this.call = call;
    this.rerun = rerun && !verify;
    this.verify = verify;
    news = TaskNews.forCurrentQuery(sparks.sparkContext());
  }

  @Override
  public Partition[] getPartitions() {
    return sparks.partitions();
  }

  @Override
  public scala.collection.Iterator<InternalRow> compute(Partition partition, TaskContext task) {
    Iterator<InternalRow> rows = new PartitionRows((FilePartition) partition, task);
    if (verify) {
      rows =
          new CheckedRows(
              CollectionConverters.asJava(sparks.iterator(partition, task)),
              rows,
              call.types(),
              news);
    }
    return CollectionConverters.asScala(rows);
  }

  private final class PartitionRows implements Iterator<InternalRow> {
    private final FilePartition partition;
    private final TaskContext task;
    private @Nullable Iterator<InternalRow> rows;
    private long given;

    PartitionRows(FilePartition partition, TaskContext task) {
      this.partition = partition;
      this.task = task;
    }

    @Override
    public boolean hasNext() {
      try {
        if (rows == null) {
          rows =
              Rows.of(
                  call.run(
                      chain.planFor(List.of(partition.files())),
                      List.of(),
                      task,
                      RunningPlan::batch),
                  call.types());
        }
        return rows.hasNext();
      } catch (NarrowsFailure failure) {
        rows = restFromSpark(failure);
        return rows.hasNext();
      }
    }

    @Override
    public InternalRow next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      given++;
      return Objects.requireNonNull(rows).next();
    }

    private Iterator<InternalRow> restFromSpark(NarrowsFailure failure) {
      if (!rerun) {
        throw failure;
      }
      failure.logRerun();
      news.rerun(failure.code());
      Iterator<InternalRow> all = CollectionConverters.asJava(sparks.iterator(partition, task));
      for (long row = 0; row < given && all.hasNext(); row++) {
        all.next();
      }
      return all;
    }
  }
}
