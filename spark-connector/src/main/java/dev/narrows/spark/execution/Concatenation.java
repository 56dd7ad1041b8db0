package dev.narrows.spark.execution;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionCoalescer;
import org.apache.spark.rdd.PartitionGroup;
import org.apache.spark.rdd.RDD;
import scala.Option;

/** Joins runs of adjacent partitions, in their order, which Spark's own coalescing may not keep. */
record Concatenation(List<Integer> ends) implements PartitionCoalescer, Serializable {
  static <T> JavaRDD<T> of(JavaRDD<T> parts, List<Integer> ends) {
    return parts
        .rdd()
        .coalesce(ends.size(), false, Option.apply(new Concatenation(ends)), null)
        .toJavaRDD();
  }

  @Override
  public PartitionGroup[] coalesce(int count, RDD<?> parts) {
    PartitionGroup[] groups = new PartitionGroup[count];
    int part = 0;
    for (int group = 0; group < count; group++) {
      groups[group] = new PartitionGroup(Option.empty());
      for (; part < ends.get(group); part++) {
        groups[group].partitions().$plus$eq(parts.partitions()[part]);
      }
    }
    return groups;
  }
}
