package dev.narrows.spark.stages;

import com.google.common.collect.Streams;
import dev.narrows.spark.translator.fragment.PhysicalSteps;
import dev.narrows.spark.translator.fragment.Piece;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Partition;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;

/** Which partition of which leaf each task of a fragment reads, as Spark's operators have it. */
final class TaskLayout {
  private TaskLayout() {}

  /** For each task, its partitions by the ids of their leaves. Broadcasts are not among them. */
  static List<Map<Integer, Partition>> of(Piece piece) {
    SparkPlan operator = piece.operator();
    if (piece.children().isEmpty()) {
      return Stream.of(rowsOf(operator).partitions())
          .map(partition -> Map.of(piece.id(), partition))
          .toList();
    }
    Stream<List<Map<Integer, Partition>>> children =
        IntStream.range(0, piece.children().size())
            .filter(position -> !PhysicalSteps.isBroadcast(operator, position))
            .mapToObj(position -> of(piece.children().get(position)));
    if (operator instanceof UnionExec
        && operator.outputPartitioning() instanceof UnknownPartitioning) {
      return children.flatMap(List::stream).toList();
    }
    return children
        .reduce(operator instanceof CartesianProductExec ? TaskLayout::crossed : TaskLayout::zipped)
        .orElseThrow();
  }

  private static RDD<?> rowsOf(SparkPlan leaf) {
    return leaf instanceof FileSourceScanExec scan ? scan.inputRDD() : leaf.execute();
  }

  /** In a union that keeps its children's partitioning, one that has no partitions is left out. */
  private static List<Map<Integer, Partition>> zipped(
      List<Map<Integer, Partition>> left, List<Map<Integer, Partition>> right) {
    if (left.isEmpty() || right.isEmpty()) {
      return left.isEmpty() ? right : left;
    }
    return Streams.zip(left.stream(), right.stream(), TaskLayout::both).toList();
  }

  private static List<Map<Integer, Partition>> crossed(
      List<Map<Integer, Partition>> left, List<Map<Integer, Partition>> right) {
    return left.stream().flatMap(one -> right.stream().map(other -> both(one, other))).toList();
  }

  private static Map<Integer, Partition> both(
      Map<Integer, Partition> left, Map<Integer, Partition> right) {
    Map<Integer, Partition> both = new HashMap<>(left);
    both.putAll(right);
    return both;
  }
}
