package dev.narrows.spark.verify;

import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;
import scala.Tuple4;

/**
 * What is left of two bags of {@link RowText} once the rows that match are taken out.
 *
 * @param missing how many of Spark's rows Narrows lacks
 * @param extra how many of Narrows' rows Spark lacks
 * @param missingExample like the next, one such row, or nothing
 */
record Difference(long missing, long extra, String missingExample, String extraExample) {
  static final Difference NONE = new Difference(0, 0, "", "");

  /** Equal rows cancel in one shuffle. A second brings together those that may be close. */
  static Difference between(JavaRDD<String> spark, JavaRDD<String> narrows, Tolerance tolerance) {
    int partitions = Math.max(1, Math.max(spark.getNumPartitions(), narrows.getNumPartitions()));
    JavaPairRDD<String, Long> surplus =
        spark
            .mapToPair(row -> new Tuple2<>(row, 1L))
            .union(narrows.mapToPair(row -> new Tuple2<>(row, -1L)))
            .reduceByKey(Long::sum, partitions)
            .filter(row -> row._2() != 0);
    // Tuples, unlike records, suit every serializer that Spark may be set to.
    return surplus
        .repartitionAndSortWithinPartitions(new ByExactPart(partitions))
        .mapPartitions(rows -> List.of(CloseRows.unmatched(rows, tolerance).toTuple()).iterator())
        .collect()
        .stream()
        .map(part -> new Difference(part._1(), part._2(), part._3(), part._4()))
        .reduce(NONE, Difference::plus);
  }

  boolean isEmpty() {
    return missing == 0 && extra == 0;
  }

  Difference plus(Difference other) {
    return new Difference(
        missing + other.missing,
        extra + other.extra,
        missing > 0 ? missingExample : other.missingExample,
        extra > 0 ? extraExample : other.extraExample);
  }

  String details() {
    return (describe("Spark", missing, missingExample) + describe("Narrows", extra, extraExample))
        .strip();
  }

  private static String describe(String engine, long rows, String example) {
    return rows == 0 ? "" : "Rows only in %s: %d, such as %s. ".formatted(engine, rows, example);
  }

  private Tuple4<Long, Long, String, String> toTuple() {
    return new Tuple4<>(missing, extra, missingExample, extraExample);
  }

  private static final class ByExactPart extends Partitioner {
    private static final long serialVersionUID = 1;

    private final int partitions;

    ByExactPart(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object row) {
      return Math.floorMod(RowText.exactPart((String) row).hashCode(), partitions);
    }
  }
}
