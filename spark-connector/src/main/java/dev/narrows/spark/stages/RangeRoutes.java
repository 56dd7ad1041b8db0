package dev.narrows.spark.stages;

import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.spark.translator.expression.Aliases;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.relation.Rels;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.spark.RangePartitioner;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.LazilyGeneratedOrdering;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.types.DataType;
import scala.Tuple2;
import scala.reflect.ClassTag;

/**
 * Routes by the bounds that Spark's own sampler finds.
 *
 * @param order that of the keys alone, by their positions
 */
record RangeRoutes(List<SortOrder> order, List<InternalRow> bounds) implements Routes {
  static RangeRoutes sample(RangePartitioning ranges, NarrowsFragmentExec fragment) {
    List<SortOrder> keys = Scala.list(ranges.ordering());
    List<NamedExpression> columns = keys.stream().map(key -> Aliases.of(key.child())).toList();
    FragmentTasks tasks =
        fragment.tasksWith(operators -> new ProjectExec(Scala.seq(columns), operators), false);
    List<SortOrder> order = at(keys, 0);
    RDD<Tuple2<InternalRow, Object>> rows =
        new FragmentRdd<>(
                tasks, new Delivery.AsRows(order.stream().map(SortOrder::dataType).toList()))
            .toJavaRDD()
            .mapToPair(row -> new Tuple2<InternalRow, Object>(row.copy(), null))
            .rdd();
    RangePartitioner<InternalRow, Object> sampled =
        new RangePartitioner<>(
            ranges.numPartitions(),
            rows,
            /* ascending= */ true,
            fragment.conf().rangeExchangeSampleSizePerPartition(),
            new LazilyGeneratedOrdering(Scala.seq(order)),
            ClassTag.apply(InternalRow.class));
    return new RangeRoutes(order, List.of(boundsOf(sampled)));
  }

  /** A sample with few distinct keys gives fewer than were asked for. */
  @Override
  public int partitions() {
    return bounds.size() + 1;
  }

  @Override
  public ShuffleWrite.Builder addedTo(ShuffleWrite.Builder request, int mapIndex) {
    ShuffleWrite.Ranges.Builder ranges = request.getRangesBuilder();
    order.forEach(key -> ranges.addDirections(Rels.direction(key)));
    List<DataType> types = order.stream().map(SortOrder::dataType).toList();
    bounds.forEach(bound -> ranges.addBounds(Literals.row(bound, types)));
    return request;
  }

  @Override
  public ToIntFunction<InternalRow> forSpark(int width, int mapIndex) {
    UnsafeProjection keys =
        UnsafeProjection.create(
            Scala.<Expression>seq(at(order, width).stream().map(SortOrder::child).toList()));
    Comparator<InternalRow> ordering = new LazilyGeneratedOrdering(Scala.seq(order));
    return row -> {
      int found = Collections.binarySearch(bounds, keys.apply(row), ordering);
      return found >= 0 ? found : -found - 1;
    };
  }

  /** The same order, of keys that lie side by side from a position on. */
  private static List<SortOrder> at(List<SortOrder> keys, int first) {
    return IntStream.range(0, keys.size())
        .mapToObj(
            index -> {
              SortOrder key = keys.get(index);
              Expression column = new BoundReference(first + index, key.dataType(), true);
              return new SortOrder(
                  column, key.direction(), key.nullOrdering(), Scala.seq(List.of()));
            })
        .toList();
  }

  /** Spark does not show them, and a sampler of our own would have to follow its changes. */
  private static InternalRow[] boundsOf(RangePartitioner<InternalRow, Object> partitioner) {
    try {
      java.lang.reflect.Field bounds = RangePartitioner.class.getDeclaredField("rangeBounds");
      bounds.setAccessible(true);
      return (InternalRow[]) bounds.get(partitioner);
    } catch (ReflectiveOperationException failure) {
      throw new LinkageError("This Spark keeps the bounds of its ranges elsewhere", failure);
    }
  }
}
