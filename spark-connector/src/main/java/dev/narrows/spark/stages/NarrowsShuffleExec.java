package dev.narrows.spark.stages;

import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.spark.shuffle.ShuffledBlocksRdd;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Types;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.spark.PartitionIdPassthrough;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SparkConf;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.SQLExecution;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;
import org.apache.spark.sql.execution.exchange.ShuffleOrigin;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.collection.immutable.Map;
import scala.reflect.ClassTag;

/**
 * Spark's shuffle exchange, but for what is in the blocks. Adaptive execution treats it as its own.
 * Its child is a fragment, whose servers write the blocks.
 */
public final class NarrowsShuffleExec extends ShuffleExchangeExec {
  private transient volatile @Nullable ShuffleDependency<Object, InternalRow, InternalRow>
      dependency;

  public NarrowsShuffleExec(
      Partitioning partitioning,
      SparkPlan child,
      ShuffleOrigin origin,
      Option<Object> advisoryPartitionSize) {
    super(partitioning, child, origin, advisoryPartitionSize);
  }

  public static NarrowsShuffleExec replacing(ShuffleExchangeExec sparks, SparkPlan child) {
    NarrowsShuffleExec exchange =
        new NarrowsShuffleExec(
            sparks.outputPartitioning(),
            child,
            sparks.shuffleOrigin(),
            sparks.advisoryPartitionSize());
    exchange.copyTagsFrom(sparks);
    return exchange;
  }

  @Override
  public ShuffleDependency<Object, InternalRow, InternalRow> shuffleDependency() {
    // The lock is that of Spark's own lazy values, which call this.
    synchronized (this) {
      if (dependency == null) {
        dependency = newDependency();
      }
      return dependency;
    }
  }

  /** Spark asks only for the number of its partitions. */
  @Override
  @SuppressWarnings("unchecked")
  public RDD<InternalRow> inputRDD() {
    return (RDD<InternalRow>) (RDD<?>) shuffleDependency().rdd();
  }

  @Override
  public RDD<InternalRow> getShuffleRDD(ShufflePartitionSpec[] partitions) {
    return new ShuffledBlocksRdd(
        shuffleDependency(), Types.members(schema()), readMetrics(), partitions);
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return getShuffleRDD(
        IntStream.range(0, numPartitions())
            .mapToObj(
                partition -> new CoalescedPartitionSpec(partition, partition + 1, Option.empty()))
            .toArray(ShufflePartitionSpec[]::new));
  }

  @Override
  public String nodeName() {
    return "NarrowsExchange";
  }

  @Override
  public ShuffleExchangeExec withNewChildInternal(SparkPlan newChild) {
    return new NarrowsShuffleExec(
        outputPartitioning(), newChild, shuffleOrigin(), advisoryPartitionSize());
  }

  private ShuffleDependency<Object, InternalRow, InternalRow> newDependency() {
    NarrowsFragmentExec fragment = (NarrowsFragmentExec) child();
    Partitioning partitioning = outputPartitioning();
    FragmentTasks tasks =
        fragment.tasksWith(operators -> Routes.withKeys(partitioning, operators), true);
    Routes routes = Routes.of(partitioning, fragment);
    ShuffleWrite request =
        ShuffleWrite.newBuilder()
            .setPartitions(routes.partitions())
            .setCodec(codec(sparkContext().conf()))
            .setKeepsOrder(tasks.sorts() || partitioning.numPartitions() == 1)
            .build();
    List<DataType> types = Types.members(schema());
    Map<String, SQLMetric> metrics = metrics();
    MapTaskWriter writer = new MapTaskWriter(tasks, routes, types, request, metrics);
    ShuffleDependency<Object, InternalRow, InternalRow> shuffle =
        new ShuffleDependency<>(
            writer.records(Repeatability.needsFullRetry(fragment)),
            new PartitionIdPassthrough(routes.partitions()),
            new UnsafeRowSerializer(types.size(), metrics.apply("dataSize")),
            Option.empty(),
            Option.empty(),
            false,
            writer,
            ClassTag.Any(),
            ClassTag.apply(InternalRow.class),
            ClassTag.apply(InternalRow.class));
    // A merged block could mix our frames with the rows of a rerun.
    shuffle.setShuffleMergeAllowed(false);
    metrics.apply("numPartitions").set(routes.partitions());
    SQLMetrics.postDriverMetricUpdates(
        sparkContext(),
        sparkContext().getLocalProperty(SQLExecution.EXECUTION_ID_KEY()),
        Scala.seq(List.of(metrics.apply("numPartitions"))));
    return shuffle;
  }

  private static ShuffleWrite.Codec codec(SparkConf conf) {
    if (!conf.getBoolean("spark.shuffle.compress", true)) {
      return ShuffleWrite.Codec.NONE;
    }
    String name = conf.get("spark.io.compression.codec", "lz4").toLowerCase(Locale.ROOT);
    return name.contains("zstd") ? ShuffleWrite.Codec.ZSTD : ShuffleWrite.Codec.LZ4;
  }
}
