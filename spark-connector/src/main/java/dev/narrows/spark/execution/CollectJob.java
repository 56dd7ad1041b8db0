package dev.narrows.spark.execution;

import dev.narrows.spark.translator.expression.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/**
 * Collects the batches of an RDD. Spark's own collect passes lambdas, and parses the class file of
 * each for every job, which is a tenth of the driver's work on a short query.
 */
public final class CollectJob extends AbstractFunction2<TaskContext, Iterator<byte[]>, byte[][]>
    implements Serializable {
  private CollectJob() {}

  public static List<byte[]> run(RDD<byte[]> batches) {
    Object partitions =
        batches
            .sparkContext()
            .runJob(
                batches,
                new CollectJob(),
                Scala.<Object>seq(IntStream.range(0, batches.getNumPartitions()).boxed().toList()),
                ClassTag.<byte[][]>apply(byte[][].class));
    return Stream.of((byte[][][]) partitions).flatMap(Stream::of).toList();
  }

  @Override
  public byte[][] apply(TaskContext task, Iterator<byte[]> batches) {
    List<byte[]> all = new ArrayList<>();
    CollectionConverters.asJava(batches).forEachRemaining(all::add);
    return all.toArray(byte[][]::new);
  }
}
