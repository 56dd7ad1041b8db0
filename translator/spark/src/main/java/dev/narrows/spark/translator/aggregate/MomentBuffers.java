package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.aggregate.CentralMomentAgg;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The count, the means, and sums over the deviations. The engine gives those as a struct, and takes
 * them back to merge them. Each function's buffer has some of them, which are told by their names.
 */
final class MomentBuffers {
  private static final DataType DOUBLE = DataTypes.DoubleType;
  private static final Layout SINGLE = new Layout("spark_moments", List.of("n", "avg", "m2"));
  private static final Layout HIGHER =
      new Layout("spark_higher_moments", List.of("n", "avg", "m2", "m3", "m4"));
  private static final Layout JOINT =
      new Layout("spark_joint_moments", List.of("n", "xAvg", "yAvg", "ck", "xMk", "yMk"));

  /** A regression's buffer ends with that of the variance of x. */
  private static final Map<String, String> JOINT_NAMES = Map.of("avg", "xAvg", "m2", "xMk");

  private MomentBuffers() {}

  /** Of one variable. */
  static final class Central implements Buffer<CentralMomentAgg> {
    @Override
    public List<Term> fill(CentralMomentAgg function, AggregateCall call) {
      Term value = MomentFunctions.moderate(call.scope().children(function).get(0), call);
      return layout(function).measure(function, List.of(value), call);
    }

    @Override
    public List<Term> merge(CentralMomentAgg function, List<Term> slots, AggregateCall call) {
      return layout(function)
          .merge(function, slots, mean -> MomentFunctions.moderate(mean, call), call);
    }

    private static Layout layout(CentralMomentAgg function) {
      return function.momentOrder() == 2 ? SINGLE : HIGHER;
    }
  }

  /**
   * Of two variables.
   *
   * @param startsWithY whether the first argument is the one that the buffer calls y
   */
  record Joint(boolean startsWithY) implements Buffer<DeclarativeAggregate> {
    @Override
    public List<Term> fill(DeclarativeAggregate function, AggregateCall call) {
      List<Term> values = call.scope().children(function);
      Term x = MomentFunctions.finite(values.get(startsWithY ? 1 : 0), call);
      Term y = MomentFunctions.finite(values.get(startsWithY ? 0 : 1), call);
      return JOINT.measure(function, List.of(x, y), call);
    }

    @Override
    public List<Term> merge(DeclarativeAggregate function, List<Term> slots, AggregateCall call) {
      return JOINT.merge(function, slots, mean -> MomentFunctions.finite(mean, call), call);
    }
  }

  /** One of the engine's aggregates, and Spark's names for the members of its result. */
  private record Layout(String aggregate, List<String> members) {
    List<Term> measure(DeclarativeAggregate function, List<Term> arguments, AggregateCall call) {
      StructType type = new StructType();
      for (String member : members) {
        type = type.add(member, DOUBLE);
      }
      Term moments = call.measure(call.function(aggregate).of(arguments), type);
      return places(function).stream().map(place -> Terms.member(moments, place)).toList();
    }

    /** A buffer that Spark has filled may hold numbers that the engine would have refused. */
    List<Term> merge(
        DeclarativeAggregate function,
        List<Term> slots,
        Function<Term, Term> checkedMean,
        AggregateCall call) {
      List<Integer> places = places(function);
      List<Term> arguments = new ArrayList<>();
      for (int place = 0; place < members.size(); place++) {
        int slot = places.indexOf(place);
        Term value = slot < 0 ? Literals.of(0d) : slots.get(slot);
        boolean isMean = members.get(place).toLowerCase(Locale.ROOT).endsWith("avg");
        arguments.add(isMean ? checkedMean.apply(value) : value);
      }
      return measure(function, arguments, call);
    }

    /** For each slot of the function's buffer, the member that it is. */
    private List<Integer> places(DeclarativeAggregate function) {
      List<Integer> places = new ArrayList<>();
      for (Attribute slot : Scala.list(function.aggBufferAttributes())) {
        String name = slot.name();
        int place =
            members.indexOf(members.contains(name) ? name : JOINT_NAMES.getOrDefault(name, name));
        if (place < 0) {
          throw MomentFunctions.unknown(function);
        }
        places.add(place);
      }
      return places;
    }
  }
}
