package dev.narrows.spark.execution;

import dev.narrows.spark.translator.expression.Scala;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import scala.collection.Iterator;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;
import scala.runtime.AbstractFunction2;

/**
 * Collects the batches of an RDD of one partition. Spark's own collect passes lambdas, and parses
 * the class file of each for every job, which is a tenth of the driver's work on a short query.
 */
final class CollectJob extends AbstractFunction2<TaskContext, Iterator<byte[]>, byte[][]>
    implements Serializable {
  private CollectJob() {}

  static List<byte[]> run(RDD<byte[]> batches) {
    Object partitions =
        batches
            .sparkContext()
            .runJob(
                batches,
                new CollectJob(),
                Scala.<Object>seq(List.of(0)),
                ClassTag.<byte[][]>apply(byte[][].class));
    return List.of(((byte[][][]) partitions)[0]);
  }

  @Override
  public byte[][] apply(TaskContext task, Iterator<byte[]> batches) {
    List<byte[]> all = new ArrayList<>();
    CollectionConverters.asJava(batches).forEachRemaining(all::add);
    return all.toArray(byte[][]::new);
  }
}
