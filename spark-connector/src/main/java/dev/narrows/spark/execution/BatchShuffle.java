package dev.narrows.spark.execution;

import dev.narrows.spark.translator.expression.Scala;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.apache.spark.MapOutputStatistics;
import org.apache.spark.PartitionIdPassthrough;
import org.apache.spark.ShuffleDependency;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.shuffle.ShuffleWriteProcessor;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.execution.CoalescedPartitionSpec;
import org.apache.spark.sql.execution.PartialMapperPartitionSpec;
import org.apache.spark.sql.execution.ShufflePartitionSpec;
import org.apache.spark.sql.execution.ShuffledRowRDD;
import org.apache.spark.sql.execution.UnsafeRowSerializer;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLShuffleReadMetricsReporter;
import org.apache.spark.sql.internal.SQLConf;
import scala.Option;
import scala.Tuple2;
import scala.collection.immutable.Map;
import scala.concurrent.Await;
import scala.concurrent.duration.Duration;
import scala.reflect.ClassTag;

/**
 * Moves encoded batches to the one task of a query and away from it, in order, through Spark's own
 * shuffle. So no task waits for another, and Spark can redo whatever is lost.
 */
final class BatchShuffle {
  /** The result is cut before its size is known, into pieces that grow with what came before. */
  private static final int PIECES = 1024;

  private static final int PIECES_IN_RESULT_SO_FAR = 64;

  /** A batch, and which input or piece it belongs to. */
  record Numbered(int number, byte[] batch) {}

  private BatchShuffle() {}

  /** One partition, with the batches of all partitions of all inputs, one after another. */
  static RDD<Numbered> gather(SparkContext context, List<RDD<Numbered>> inputs) {
    RDD<Numbered> all = context.union(Scala.seq(inputs), ClassTag.apply(Numbered.class));
    int tasks = all.getNumPartitions();
    if (tasks == 0) {
      return context.parallelize(Scala.seq(List.of()), 1, ClassTag.apply(Numbered.class));
    }
    if (tasks == 1) {
      return all;
    }
    List<ShufflePartitionSpec> outputs =
        IntStream.range(0, tasks)
            .<ShufflePartitionSpec>mapToObj(task -> new PartialMapperPartitionSpec(task, 0, 1))
            .toList();
    return Concatenation.of(read(write(all.toJavaRDD(), 1), outputs), List.of(tasks)).rdd();
  }

  /** Runs the query, and then divides its batches into partitions of about equal size. */
  static JavaRDD<byte[]> spread(RDD<byte[]> result, int mostPartitions, SQLConf conf) {
    ShuffleDependency<Object, InternalRow, InternalRow> shuffle =
        write(result.toJavaRDD().mapPartitions(BatchShuffle::cut), PIECES);
    long[] sizes = await(result.sparkContext().submitMapStage(shuffle)).bytesByPartitionId();
    int used = (int) Math.max(1, Arrays.stream(sizes).filter(size -> size > 0).count());
    // The last one takes all the rest, of which a second run may have some.
    List<ShufflePartitionSpec> pieces =
        IntStream.range(0, used)
            .<ShufflePartitionSpec>mapToObj(
                piece ->
                    new CoalescedPartitionSpec(
                        piece, piece + 1 < used ? piece + 1 : PIECES, Option.empty()))
            .toList();

    long total = Arrays.stream(sizes).sum();
    long advised = total / (Long) conf.getConf(SQLConf.ADVISORY_PARTITION_SIZE_IN_BYTES());
    long partitions =
        Math.min(mostPartitions, Math.max(advised, result.sparkContext().defaultParallelism()));
    List<Integer> ends = new ArrayList<>();
    long bytes = 0;
    for (int piece = 1; piece < used; piece++) {
      bytes += sizes[piece - 1];
      if (ends.size() + 1 < partitions
          && bytes + (sizes[piece] / 2) >= (ends.size() + 1) * total / partitions) {
        ends.add(piece);
      }
    }
    ends.add(used);
    return Concatenation.of(read(shuffle, pieces), ends).map(Numbered::batch);
  }

  private static Iterator<Numbered> cut(Iterator<byte[]> batches) {
    return new Iterator<>() {
      private int piece;
      private long pieceBytes;
      private long totalBytes;

      @Override
      public boolean hasNext() {
        return batches.hasNext();
      }

      @Override
      public Numbered next() {
        if (pieceBytes > totalBytes / PIECES_IN_RESULT_SO_FAR && piece + 1 < PIECES) {
          piece++;
          pieceBytes = 0;
        }
        byte[] batch = batches.next();
        pieceBytes += batch.length;
        totalBytes += batch.length;
        return new Numbered(piece, batch);
      }
    };
  }

  /** A batch goes to the partition of its number, or else to the last. */
  private static ShuffleDependency<Object, InternalRow, InternalRow> write(
      JavaRDD<Numbered> batches, int partitions) {
    JavaPairRDD<Object, InternalRow> rows =
        batches.mapToPair(
            numbered -> new Tuple2<>(Math.min(numbered.number, partitions - 1), toRow(numbered)));
    return new ShuffleDependency<>(
        rows.rdd(),
        new PartitionIdPassthrough(partitions),
        new UnsafeRowSerializer(2, null),
        Option.empty(),
        Option.empty(),
        false,
        LocalShuffle.suits(rows.context())
            ? new LocalShuffle.Writer()
            : new ShuffleWriteProcessor(),
        ClassTag.Any(),
        ClassTag.apply(InternalRow.class),
        ClassTag.apply(InternalRow.class));
  }

  private static JavaRDD<Numbered> read(
      ShuffleDependency<Object, InternalRow, InternalRow> shuffle,
      List<ShufflePartitionSpec> partitions) {
    Map<String, SQLMetric> metrics =
        SQLShuffleReadMetricsReporter.createShuffleReadMetrics(shuffle.rdd().sparkContext());
    ShufflePartitionSpec[] specs = partitions.toArray(ShufflePartitionSpec[]::new);
    RDD<InternalRow> rows =
        shuffle.shuffleWriterProcessor() instanceof LocalShuffle.Writer
            ? new LocalShuffle.Reader(shuffle, metrics, specs)
            : new ShuffledRowRDD(shuffle, metrics, specs);
    return rows.toJavaRDD().map(row -> new Numbered(row.getInt(0), row.getBinary(1)));
  }

  private static InternalRow toRow(Numbered numbered) {
    UnsafeRowWriter writer = new UnsafeRowWriter(2, numbered.batch.length + Long.BYTES);
    writer.reset();
    writer.write(0, numbered.number);
    writer.write(1, numbered.batch);
    return writer.getRow();
  }

  /** Throws what the job threw, as an action of Spark's does. */
  private static MapOutputStatistics await(SimpleFutureAction<MapOutputStatistics> job) {
    try {
      Await.ready(job, Duration.Inf());
    } catch (InterruptedException | TimeoutException interruption) {
      job.cancel();
      Thread.currentThread().interrupt();
      throw new CancellationException("The query was interrupted");
    }
    return job.value().get().get();
  }
}
