package dev.narrows.spark.stages;

import dev.narrows.extensions.proto.ShuffleWrite;
import dev.narrows.spark.translator.expression.Aliases;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.relation.Windows;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Ascending$;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Murmur3Hash;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.Pow;
import org.apache.spark.sql.catalyst.expressions.RowNumber;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.HashPartitioning;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.RangePartitioning;
import org.apache.spark.sql.catalyst.plans.physical.RoundRobinPartitioning;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.window.WindowExec;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.util.random.XORShiftRandom;
import scala.Option;
import scala.collection.immutable.Seq;

/**
 * Sends each row to the partition that Spark would, whether a server writes it or Spark does. A
 * fragment computes the keys, as columns after its own.
 */
public interface Routes extends Serializable {
  int partitions();

  /** Fills in the request of a map task. */
  ShuffleWrite.Builder addedTo(ShuffleWrite.Builder request, int mapIndex);

  /** The same routes for Spark's rows, whose keys come after so many columns. */
  ToIntFunction<InternalRow> forSpark(int width, int mapIndex);

  /** The operators with the keys added. Throws {@link Unsupported}. */
  static SparkPlan withKeys(Partitioning partitioning, SparkPlan operators) {
    if (partitioning.numPartitions() == 1) {
      return operators;
    }
    if (partitioning instanceof HashPartitioning hash) {
      Expression key = new Murmur3Hash(hash.expressions());
      Unsupported.when(!key.resolved(), "A columnar shuffle by the hash of a map");
      return extended(operators, List.of(key));
    }
    if (partitioning instanceof RangePartitioning ranges) {
      List<Expression> keys = Scala.list(ranges.ordering()).stream().map(SortOrder::child).toList();
      Unsupported.when(
          !keys.stream().allMatch(key -> key.dataType() instanceof AtomicType),
          "A columnar shuffle by ranges of nested values");
      return extended(operators, keys);
    }
    Unsupported.when(
        !(partitioning instanceof RoundRobinPartitioning), "A columnar shuffle of this kind");
    return numbered(operators);
  }

  /** A range partitioning runs the fragment to sample its keys, as it does in Spark. */
  static Routes of(Partitioning partitioning, NarrowsFragmentExec fragment) {
    int partitions = partitioning.numPartitions();
    if (partitions == 1) {
      return new Single();
    }
    return partitioning instanceof RangePartitioning ranges
        ? RangeRoutes.sample(ranges, fragment)
        : new Modulo(partitions, partitioning instanceof RoundRobinPartitioning);
  }

  private static SparkPlan extended(SparkPlan operators, List<Expression> keys) {
    List<NamedExpression> columns = Scala.list(operators.output());
    keys.forEach(key -> columns.add(Aliases.of(key)));
    return new ProjectExec(Scala.seq(columns), operators);
  }

  /** Rows are dealt out in the order of their values, so that a retry deals them the same way. */
  private static SparkPlan numbered(SparkPlan operators) {
    List<Expression> keys = new ArrayList<>();
    for (Attribute column : Scala.<Attribute>list(operators.output())) {
      DataType type = column.dataType();
      keys.add(column);
      if (isFloat(type)) {
        // The two zeros tie, but their reciprocals don't.
        keys.add(
            new Pow(
                new Cast(column, DataTypes.DoubleType, Option.empty()),
                Literal.create(-1d, DataTypes.DoubleType)));
      } else {
        Unsupported.when(
            type.existsRecursively(part -> part instanceof MapType || isFloat(part)),
            "A columnar round-robin shuffle of maps or of nested floating-point numbers");
      }
    }
    Seq<Expression> none = Scala.seq(List.of());
    Seq<SortOrder> order =
        Scala.seq(
            keys.stream()
                .map(key -> new SortOrder(key, Ascending$.MODULE$, NullsFirst$.MODULE$, none))
                .toList());
    NamedExpression number = Windows.running(new RowNumber(), none, order);
    return new WindowExec(
        Scala.seq(List.of(number)),
        none,
        order,
        keys.isEmpty() ? operators : new SortExec(order, false, operators, 0));
  }

  private static boolean isFloat(DataType type) {
    return type instanceof FloatType || type instanceof DoubleType;
  }

  /** All rows to one partition. */
  record Single() implements Routes {
    @Override
    public int partitions() {
      return 1;
    }

    @Override
    public ShuffleWrite.Builder addedTo(ShuffleWrite.Builder request, int mapIndex) {
      return request;
    }

    @Override
    public ToIntFunction<InternalRow> forSpark(int width, int mapIndex) {
      return row -> 0;
    }
  }

  /** By a hash, or by a row's number from a partition at which each map task starts. */
  record Modulo(int partitions, boolean isRotated) implements Routes {
    @Override
    public ShuffleWrite.Builder addedTo(ShuffleWrite.Builder request, int mapIndex) {
      return request.setRotation(rotation(mapIndex));
    }

    @Override
    public ToIntFunction<InternalRow> forSpark(int width, int mapIndex) {
      int rotation = rotation(mapIndex);
      return row -> Math.floorMod(row.getInt(width) + rotation, partitions);
    }

    private int rotation(int mapIndex) {
      return isRotated ? new XORShiftRandom(mapIndex).nextInt(partitions) : 0;
    }
  }
}
