package dev.narrows.executor.substrait.aggregate;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.aggregate.AggregateFunction;
import dev.narrows.executor.function.aggregate.AggregateFunction.Kind;
import dev.narrows.executor.function.aggregate.Bitmaps;
import dev.narrows.executor.function.aggregate.BloomFilters;
import dev.narrows.executor.function.aggregate.CorrectedEstimate;
import dev.narrows.executor.function.aggregate.Entries;
import dev.narrows.executor.function.aggregate.HigherMoments;
import dev.narrows.executor.function.aggregate.MomentSlots;
import dev.narrows.executor.function.aggregate.Rank;
import dev.narrows.executor.function.aggregate.RegisterWords;
import dev.narrows.executor.function.aggregate.Statistic;
import dev.narrows.executor.function.aggregate.Totals;
import dev.narrows.executor.function.aggregate.WeightedRanks;
import dev.narrows.executor.function.spark.aggregate.SetOrder;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.packed.Direction;
import java.util.List;
import java.util.stream.IntStream;

/** The aggregates of Spark that the standard's cannot be made into. They have only one phase. */
final class SparkRecipes {
  static final List<String> CHOICES = List.of("DISCRETE", "BEFORE", "AFTER");
  static final List<String> DIRECTIONS = List.of("ASCENDING", "DESCENDING");

  private SparkRecipes() {}

  static Recipe inOnePhase(Recipe recipe) {
    return (call, measures) -> {
      if (call.phase() != Phase.INITIAL_TO_RESULT) {
        throw QueryException.unsupported(call.name() + " in the phase " + call.phase());
      }
      return recipe.apply(call, measures);
    };
  }

  /** The average of decimals' digits, without the point. It shares the decimals' own sum. */
  static Expression unscaledAverage(AggregateCall call, Measures measures) {
    call.require(call.value().type() instanceof Type.Decimal);
    Expression sum =
        measures.add(AggregateFunction.resolve("sum", call.argumentTypes(), null), call.value());
    AggregateFunction ofIntegers = AggregateFunction.resolve("avg", List.of(Type.BIGINT), null);
    return Terms.call(Totals.average(ofIntegers, sum.type()), sum, measures.count(call.value()));
  }

  /** The sum of the deviations' second, third or fourth powers. */
  static Expression centralMoment(AggregateCall call, Measures measures) {
    long power = whole(call, 1);
    call.require(call.value().type().equals(Type.DOUBLE) && power >= 2 && power <= 4);
    return Terms.call(
        HigherMoments.sumOfPowers((int) power), measures.state(Kind.HIGHER_MOMENTS, call.value()));
  }

  /**
   * Takes the values of a row, or else all the slots of a part, and gives the slots as a struct.
   */
  static Recipe ofMoments(MomentSlots slots) {
    return (call, measures) -> {
      Expression[] arguments = call.arguments().toArray(Expression[]::new);
      boolean isJoint = slots == MomentSlots.JOINT;
      call.require(
          (arguments.length == slots.count() || arguments.length == (isJoint ? 2 : 1))
              && call.argumentTypes().stream().allMatch(Type.DOUBLE::equals));
      Expression input = call.value();
      if (arguments.length == slots.count()) {
        input = Terms.call(slots.state(), arguments);
      } else if (isJoint) {
        input = Terms.call(Statistic.pair(), arguments);
      }
      Expression state = measures.state(slots.kind(), input);
      return Terms.struct(
          IntStream.range(0, slots.count())
              .mapToObj(slot -> Terms.call(slots.slot(slot), state))
              .toList());
    };
  }

  /** Takes the value and a fraction, and then perhaps the value's weight. */
  static Expression valueAt(AggregateCall call, Measures measures) {
    call.require(call.arguments().size() >= 2 && call.enumerations().size() == 2);
    double fraction = number(call, call.constant(call.arguments().get(1), "fraction"));
    call.require(fraction >= 0 && fraction <= 1);
    boolean descending = isDescending(call);
    Rank rank =
        new Rank(Rank.Choice.valueOf(call.enumerations().getFirst()), fraction, 1, descending);
    Expression value = call.value();
    if (call.arguments().size() == 2) {
      return measures.add(AggregateFunction.ranked(rank, value.type()), value);
    }
    Expression weight = call.arguments().getLast();
    call.require(weight.type().equals(Type.BIGINT));
    Expression pair = Terms.struct(List.of(value, weight));
    Expression entry =
        Terms.entry(
            List.of(
                new Ordering(value, new Direction(descending, false)),
                new Ordering(weight, Direction.ASCENDING)),
            pair,
            0);
    Expression entries = measures.state(Kind.CONCATENATION, entry);
    Expression pairs = Terms.call(Entries.toList(pair.type(), false), entries);
    // The case keeps the empty groups, which have no value to gather, from the function.
    return Terms.nullUnless(
        Terms.isPresent(entries),
        Terms.call(WeightedRanks.valueAt(rank, (Type.ListOf) pairs.type()), pairs));
  }

  /** Unlike the standard's, it takes the direction of its ties over a window too. */
  static Expression mode(AggregateCall call, Measures measures) {
    call.require(call.enumerations().size() == 1);
    Rank rank = Rank.mode(isDescending(call));
    return measures.add(AggregateFunction.ranked(rank, call.value().type()), call.value());
  }

  /** Takes a hash or registers, and then the parts of a {@link CorrectedEstimate} as literals. */
  static Expression approximateDistinct(AggregateCall call, Measures measures) {
    RegisterWords words = registerWords(call);
    List<Double> estimates = numbers(call, 3);
    List<Double> biases = numbers(call, 4);
    call.require(estimates.size() == biases.size());
    double threshold = number(call, call.constant(call.arguments().get(2), "threshold"));
    CorrectedEstimate estimate =
        new CorrectedEstimate(words.indexBits(), threshold, estimates, biases);
    return Terms.call(estimate.function(), sketches(words, call.value(), measures));
  }

  /** Takes a hash or registers, and the bits of a register's index. */
  static Expression registers(AggregateCall call, Measures measures) {
    RegisterWords words = registerWords(call);
    return Terms.call(words.ofSketches(), sketches(words, call.value(), measures));
  }

  /** Takes a long, a string or a filter, and then the header that all the filters have. */
  static Expression bloomFilter(AggregateCall call, Measures measures) {
    Expression value = call.value();
    Value constant = call.constant(call.arguments().getLast(), "header");
    call.require(
        constant instanceof Value.OfBytes
            && List.of(Type.BIGINT, Type.STRING, Type.BINARY).contains(value.type()));
    byte[] header = ((Value.OfBytes) constant).bytes();
    Expression part =
        value.type().equals(Type.BINARY)
            ? value
            : Terms.call(BloomFilters.item(value.type(), header), value);
    return Terms.call(BloomFilters.whole(header), measures.state(Kind.BLOOM_FILTER, part));
  }

  static Expression set(AggregateCall call, Measures measures) {
    call.require(call.distinct());
    Expression list = Sequences.present(call, measures);
    return SetOrder.isKnownFor(call.value().type())
        ? Terms.call(SetOrder.of((Type.ListOf) list.type(), /* takesSize= */ false), list)
        : list;
  }

  static Expression bitmap(AggregateCall call, Measures measures) {
    call.require(call.value().type().equals(Type.BIGINT));
    Expression positions = Sequences.present(call, measures);
    return Terms.call(Bitmaps.of(positions.type()), positions);
  }

  static Recipe ofBitmaps(Kind kind) {
    return (call, measures) -> {
      call.require(call.value().type().equals(Type.BINARY));
      // The state of a single row is its own value, of any length.
      return Terms.call(Bitmaps.of(Type.BINARY), measures.state(kind, call.value()));
    };
  }

  private static RegisterWords registerWords(AggregateCall call) {
    long bits = whole(call, 1);
    call.require(
        List.of(Type.BIGINT, RegisterWords.TYPE).contains(call.value().type())
            && bits >= CorrectedEstimate.LEAST_BITS
            && bits <= CorrectedEstimate.MOST_BITS);
    return new RegisterWords((int) bits);
  }

  private static Expression[] sketches(RegisterWords words, Expression source, Measures measures) {
    Expression[] sketches = new Expression[words.sketchCount()];
    for (int sketch = 0; sketch < sketches.length; sketch++) {
      Expression part = source;
      if (source.type().equals(RegisterWords.TYPE)) {
        part = Terms.call(words.toSketch(sketch), source);
      } else if (sketches.length > 1) {
        part = Terms.call(words.share(sketch), source);
      }
      sketches[sketch] = measures.state(Kind.SKETCH, part);
    }
    return sketches;
  }

  private static boolean isDescending(AggregateCall call) {
    return call.enumerations().getLast().equals("DESCENDING");
  }

  private static long whole(AggregateCall call, int position) {
    Value value = call.constant(call.arguments().get(position), "number");
    call.require(value instanceof Value.OfLong);
    return ((Value.OfLong) value).value();
  }

  private static double number(AggregateCall call, Value value) {
    call.require(value instanceof Value.OfDouble);
    return ((Value.OfDouble) value).value();
  }

  private static List<Double> numbers(AggregateCall call, int position) {
    Value value = call.constant(call.arguments().get(position), "table");
    call.require(value instanceof Value.OfList);
    return ((Value.OfList) value).elements().stream().map(each -> number(call, each)).toList();
  }
}
