package dev.narrows.spark.execution;

import com.google.common.collect.Iterators;
import com.google.common.collect.PeekingIterator;
import dev.narrows.spark.client.Input;
import dev.narrows.spark.client.Request;
import dev.narrows.spark.files.Loans;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.relation.FileAccess;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.Partition;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.DeterministicLevel;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataType;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The one task that sends a plan and its inputs, and gives the batches of the result. */
final class QueryRdd extends RDD<byte[]> {
  private final RDD<BatchShuffle.Numbered> inputBatches;
  private final List<List<DataType>> inputTypes;
  private final PlanCall call;
  private final PlanBytes plan;
  private final List<FileAccess> access;
  private final long mostBytes;
  private final QuietFailures failures;

  private QueryRdd(
      RDD<BatchShuffle.Numbered> inputBatches,
      List<List<DataType>> inputTypes,
      PlanCall call,
      PlanBytes plan,
      List<FileAccess> access,
      long mostBytes) {
    super(inputBatches, ClassTag.apply(byte[].class));
    this.inputBatches = inputBatches;
    this.inputTypes = inputTypes;
    this.call = call;
    this.plan = plan;
    this.access = access;
    this.mostBytes = mostBytes;
    failures = new QuietFailures(inputBatches.sparkContext());
  }

  /** Spark computes the inputs with all its parallelism, in a stage before this one. */
  static QueryRdd of(
      SparkContext context,
      PlanCall call,
      PlanBytes plan,
      List<FileAccess> access,
      List<SparkPlan> inputs,
      long mostBytes) {
    List<List<DataType>> inputTypes = new ArrayList<>();
    List<RDD<BatchShuffle.Numbered>> encoded = new ArrayList<>();
    for (SparkPlan input : inputs) {
      encoded.add(InputBatches.of(input, encoded.size()).rdd());
      inputTypes.add(Types.members(input.schema()));
    }
    return new QueryRdd(
        BatchShuffle.gather(context, encoded), inputTypes, call, plan, access, mostBytes);
  }

  /** The job must have run the task by the time that it returns. */
  <T> T runBy(Function<RDD<byte[]>, T> job) {
    T result = job.apply(this);
    failures.rethrow();
    return result;
  }

  @Override
  public Partition[] getPartitions() {
    return inputBatches.partitions();
  }

  @Override
  public scala.collection.Iterator<byte[]> compute(Partition partition, TaskContext task) {
    return CollectionConverters.asScala(failures.hiddenIn(() -> run(partition, task)));
  }

  private Iterator<byte[]> run(Partition partition, TaskContext task) {
    PeekingIterator<BatchShuffle.Numbered> batches =
        Iterators.peekingIterator(
            CollectionConverters.asJava(inputBatches.iterator(partition, task)));
    List<Input> inputs =
        IntStream.range(0, inputTypes.size())
            .mapToObj(number -> new Input(inputTypes.get(number), () -> leading(batches, number)))
            .toList();
    Loans.lend(access, task);
    AtomicLong bytes = new AtomicLong();
    return call.run(
        new Request(plan.bytes(), inputs),
        task,
        running -> {
          byte[] batch = running.encodedBatch();
          if (bytes.addAndGet(batch.length) > mostBytes) {
            throw new NarrowsFailure(
                "RESULT_TOO_LARGE", "The result is larger than spark.driver.maxResultSize");
          }
          return batch;
        });
  }

  /** A second run may order its rows otherwise, so Spark must then redo all that read the first. */
  @Override
  public scala.Enumeration.Value getOutputDeterministicLevel() {
    return DeterministicLevel.INDETERMINATE();
  }

  private static Iterator<byte[]> leading(
      PeekingIterator<BatchShuffle.Numbered> batches, int number) {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return batches.hasNext() && batches.peek().number() == number;
      }

      @Override
      public byte[] next() {
        return batches.next().batch();
      }
    };
  }
}
