package dev.narrows.spark.stages;

import com.google.common.collect.Streams;
import dev.narrows.spark.translator.fragment.PhysicalSteps;
import dev.narrows.spark.translator.fragment.Piece;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.UnionExec;
import org.apache.spark.sql.execution.joins.CartesianProductExec;
import scala.Option;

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
    List<List<Map<Integer, Partition>>> children =
        IntStream.range(0, piece.children().size())
            .filter(position -> !PhysicalSteps.isBroadcast(operator, position))
            .mapToObj(position -> of(piece.children().get(position)))
            .toList();
    if (operator instanceof UnionExec
        && operator.outputPartitioning() instanceof UnknownPartitioning
        && !hasOnePartitioner(operator, children)) {
      return children.stream().flatMap(List::stream).toList();
    }
    return children.stream()
        .reduce(operator instanceof CartesianProductExec ? TaskLayout::crossed : TaskLayout::zipped)
        .orElseThrow();
  }

  /** So it is when all branches read one reused exchange, and Spark then keeps its partitions. */
  private static boolean hasOnePartitioner(
      SparkPlan union, List<List<Map<Integer, Partition>>> layouts) {
    Set<Option<Partitioner>> partitioners = new HashSet<>();
    for (int position = 0; position < layouts.size(); position++) {
      SparkPlan branch = union.children().apply(position);
      if (!layouts.get(position).isEmpty()) {
        partitioners.add(
            branch instanceof InputLeaf ? branch.execute().partitioner() : Option.empty());
      }
    }
    return partitioners.size() == 1 && partitioners.iterator().next().isDefined();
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
