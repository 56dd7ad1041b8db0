package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.FunctionNames;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BitmapAndAgg;
import org.apache.spark.sql.catalyst.expressions.BitmapConstructAgg;
import org.apache.spark.sql.catalyst.expressions.BitmapOrAgg;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitAndAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitOrAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BitXorAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.BloomFilterAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.catalyst.expressions.aggregate.Count;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.expressions.aggregate.HyperLogLogPlusPlus;
import org.apache.spark.sql.catalyst.expressions.aggregate.Last;
import org.apache.spark.sql.catalyst.expressions.aggregate.ListAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.MaxBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.MinBy;
import org.apache.spark.sql.catalyst.expressions.aggregate.Mode;
import org.apache.spark.sql.catalyst.expressions.aggregate.Percentile;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileDisc;
import org.apache.spark.sql.catalyst.expressions.aggregate.PivotFirst;
import org.apache.spark.sql.catalyst.expressions.aggregate.Product;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrIntercept;
import org.apache.spark.sql.catalyst.expressions.aggregate.RegrSlope;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;

/**
 * The functions of one physical aggregate, in each of Spark's four modes. Spark has planned
 * DISTINCT as groupings by then, and the mark that stays on a call means nothing.
 */
public final class BufferTable {
  private static final Map<Class<?>, Buffer<?>> BUFFERS = new HashMap<>();

  static {
    add(Count.class, new ResultBuffer<>(SumFunctions::count, SumFunctions::ofCounts));
    add(Sum.class, new SumBuffer());
    add(Average.class, new AverageBuffer());
    add(Product.class, ResultBuffer.of(SumFunctions::product));
    add(BitAndAgg.class, bitwise("bit_and"));
    add(BitOrAgg.class, bitwise("bit_or"));
    add(BitXorAgg.class, bitwise("bit_xor"));
    add(Min.class, new PickingBuffers.Extreme());
    add(Max.class, new PickingBuffers.Extreme());
    add(First.class, new PickingBuffers.End<>("first", First::ignoreNulls));
    add(Last.class, new PickingBuffers.End<>("last", Last::ignoreNulls));
    add(MinBy.class, new PickingBuffers.By());
    add(MaxBy.class, new PickingBuffers.By());
    add(PivotFirst.class, new PickingBuffers.Pivot());
    add(CollectList.class, new CollectionBuffer.OfList());
    add(CollectSet.class, new CollectionBuffer.OfSet());
    add(ListAgg.class, new ListAggBuffer());
    Buffer<PercentileBase> percentiles =
        new TallyBuffer<>(RankedRows::of, RankFunctions::percentile);
    add(Percentile.class, percentiles);
    add(PercentileDisc.class, percentiles);
    add(Mode.class, new TallyBuffer<Mode>(RankedRows::of, RankFunctions::mode));
    add(HyperLogLogPlusPlus.class, new RegisterBuffer());
    add(BloomFilterAggregate.class, new BloomFilterBuffer());
    add(
        BitmapConstructAgg.class,
        new ResultBuffer<>(SketchFunctions::construct, SketchFunctions::union));
    add(BitmapOrAgg.class, ResultBuffer.of(SketchFunctions::union));
    add(BitmapAndAgg.class, ResultBuffer.of(SketchFunctions::intersection));
    MomentFunctions.CENTRAL.forEach(kind -> add(kind, new MomentBuffers.Central()));
    MomentFunctions.COVARIANCES.forEach(kind -> add(kind, new MomentBuffers.Joint(false)));
    MomentFunctions.CORRELATIONS.forEach(kind -> add(kind, new MomentBuffers.Joint(false)));
    add(RegrSlope.class, new MomentBuffers.Joint(true));
    add(RegrIntercept.class, new MomentBuffers.Joint(true));
  }

  private final Scope input;
  private final Measures measures;
  private final Switches switches;

  public BufferTable(Scope input, Measures measures, Switches switches) {
    this.input = input;
    this.measures = measures;
    this.switches = switches;
  }

  /** A function of which nothing is known may depend on it. */
  public static boolean dependsOnOrder(AggregateFunction function) {
    return find(function).map(buffer -> buffer.dependsOnOrder(function)).orElse(true);
  }

  /** From rows to a buffer. */
  public List<Term> fill(AggregateExpression call) {
    Optional<Term> filter = Scala.optional(call.filter()).map(input::term);
    return bufferOf(call).fill(call.aggregateFunction(), over(filter));
  }

  /** From buffers to a buffer. A filter has done its work before. */
  public List<Term> merge(AggregateExpression call, List<Term> slots) {
    return bufferOf(call).merge(call.aggregateFunction(), slots, over(Optional.empty()));
  }

  /** From buffers to the result. */
  public Term finish(AggregateExpression call, List<Term> slots) {
    return bufferOf(call)
        .finish(call.aggregateFunction(), slots, over(Optional.empty()))
        .as(call.dataType());
  }

  /** From rows to the result. */
  public Term complete(AggregateExpression call) {
    AggregateExpression plain =
        call.copy(call.aggregateFunction(), call.mode(), false, call.filter(), call.resultId());
    return AggregateTable.translate(plain, input, measures, switches);
  }

  private AggregateCall over(Optional<Term> filter) {
    return new AggregateCall(input, measures, false, filter, List.of());
  }

  private Buffer<AggregateFunction> bufferOf(AggregateExpression call) {
    AggregateFunction function = call.aggregateFunction();
    if (function instanceof UserDefinedExpression) {
      throw new Unsupported("A user-defined function runs in Spark");
    }
    Buffer<AggregateFunction> buffer =
        find(function)
            .orElseThrow(
                () ->
                    Unsupported.of(
                        "The buffer of the aggregate function " + FunctionNames.first(function)));
    switches.requireExpression(function);
    MomentFunctions.requirePairedRegression(function);
    return buffer;
  }

  private static Buffer<AggregateFunction> bitwise(String name) {
    return ResultBuffer.of(
        (bits, call) -> call.measure(Extension.NARROWS, name, bits.type(), bits));
  }

  @SuppressWarnings("unchecked") // Each class was added with a buffer that takes it.
  private static Optional<Buffer<AggregateFunction>> find(AggregateFunction function) {
    return Optional.ofNullable((Buffer<AggregateFunction>) BUFFERS.get(function.getClass()));
  }

  private static <F extends AggregateFunction> void add(Class<F> kind, Buffer<? super F> buffer) {
    BUFFERS.put(kind, buffer);
  }
}
