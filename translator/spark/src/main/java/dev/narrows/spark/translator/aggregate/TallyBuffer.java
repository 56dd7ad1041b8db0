package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.PercentileBase;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The distinct values with their counts, each pair as a serialized row. Whether the two zeros are
 * one value depends on Spark's version, so a negative one is left to Spark.
 *
 * @param rows what the function takes from the input
 */
record TallyBuffer<F extends AggregateFunction>(
    BiFunction<F, AggregateCall, RankedRows> rows, Result<F> result) implements Buffer<F> {
  private static final DataType LONG = DataTypes.LongType;
  private static final DataType BINARY = DataTypes.BinaryType;

  /** A function's last step. */
  interface Result<F> {
    Term of(F function, Ranked values, AggregateCall call);
  }

  @Override
  public List<Term> fill(F function, AggregateCall call) {
    RankedRows given = rows.apply(function, call);
    Term value = Terms.cast(given.value(), valueType(function));
    Term entry =
        Nested.struct(List.of(settled(value, call), given.weight().orElse(Literals.of(1L))));
    DataType type = DataTypes.createArrayType(entry.type());
    Term entries =
        given.call().wherePresent(value).measure(Extension.NARROWS, "array_agg", type, entry);
    return serialize(addUp(CollectingFunctions.orEmpty(entries, call.scope()), call), call);
  }

  @Override
  public List<Term> merge(F function, List<Term> slots, AggregateCall call) {
    return serialize(merged(function, slots, call), call);
  }

  @Override
  public Term finish(F function, List<Term> slots, AggregateCall call) {
    return result.of(function, new Tally(merged(function, slots, call), call.scope()), call);
  }

  private Term merged(F function, List<Term> slots, AggregateCall call) {
    DataType type = Nested.structType(List.of(valueType(function), LONG));
    Term frames =
        nested("spark_split_frames", call).of(slots).returning(DataTypes.createArrayType(BINARY));
    Term entries =
        Nested.map(
            frames,
            row -> call.function("spark_deserialize").of(row).returning(type),
            call.scope());
    if (Zeros.areSigned(valueType(function))) {
      entries =
          Nested.mapMembers(
              entries,
              (entry, place) -> call.unless(Zeros.isNegative(Terms.member(entry, 0), call), entry),
              call.scope());
    }
    return addUp(CollectionBuffer.concatenate(entries, call), call);
  }

  /** A row holds an interval as it does the integer of its units. */
  private DataType valueType(F function) {
    DataType type = Scala.<Expression>list(function.children()).get(0).dataType();
    RankFunctions.requireCountable(type);
    return function instanceof PercentileBase && type instanceof AnsiIntervalType
        ? Intervals.unitType(type)
        : type;
  }

  private static Term settled(Term value, AggregateCall call) {
    return Zeros.areSigned(value.type())
        ? call.unless(Zeros.isNegative(value, call), value)
        : value;
  }

  private static Term addUp(Term entries, AggregateCall call) {
    return nested("spark_tally", call).of(entries).returning(entries.type());
  }

  private static List<Term> serialize(Term entries, AggregateCall call) {
    Term frames =
        Nested.map(
            entries,
            entry -> call.function("spark_serialize").of(entry).returning(BINARY),
            call.scope());
    return List.of(nested("spark_join_frames", call).of(frames).returning(BINARY));
  }

  private static Call nested(String name, AggregateCall call) {
    return call.scope().call(Extension.SPARK_NESTED, name);
  }

  /** A list of the distinct values in ascending order, each with its count. */
  private record Tally(Term entries, Scope scope) implements Ranked {
    @Override
    public Term at(String choice, double fraction, boolean descending) {
      Term ordered =
          descending
              ? function("spark_array_reverse").of(entries).returning(entries.type())
              : entries;
      Term place =
          function("spark_tally_place")
              .enumeration(choice)
              .of(ordered, Literals.of(fraction))
              .returning(LONG);
      return Terms.member(Nested.element(ordered, place, scope), 0);
    }

    @Override
    public Term mostFrequent(boolean descending) {
      return at("MOST_FREQUENT", 0, descending);
    }

    @Override
    public Term count() {
      return function("spark_tally_total").of(entries).returning(LONG);
    }

    @Override
    public Term ofKnownSign(Term result) {
      return result;
    }

    private Call function(String name) {
      return scope.call(Extension.SPARK_NESTED, name);
    }
  }
}
