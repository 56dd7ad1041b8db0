package dev.narrows.executor.substrait.aggregate;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.aggregate.AggregateFunction;
import dev.narrows.executor.function.aggregate.Overflow;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an aggregate function, bound. The names of enumerations and of options' values are in
 * upper case.
 *
 * @param options the acceptable values of each option, best first
 * @param order the call's own sort keys
 * @param inputOrder the order that the rows are known to come in
 */
public record AggregateCall(
    String name,
    List<String> enumerations,
    List<Expression> arguments,
    Map<String, List<String>> options,
    List<Ordering> order,
    List<Ordering> inputOrder,
    boolean distinct,
    Phase phase,
    @Nullable Type declaredType) {
  private static final Map<String, RoundingMode> ROUNDINGS =
      Map.of(
          "TIE_TO_EVEN", RoundingMode.HALF_EVEN,
          "TIE_AWAY_FROM_ZERO", RoundingMode.HALF_UP,
          "TRUNCATE", RoundingMode.DOWN,
          "CEILING", RoundingMode.CEILING,
          "FLOOR", RoundingMode.FLOOR);

  Expression value() {
    return arguments.getFirst();
  }

  List<Type> argumentTypes() {
    return arguments.stream().map(Expression::type).toList();
  }

  AggregateCall withArguments(List<Expression> others) {
    return new AggregateCall(
        name, enumerations, others, options, order, inputOrder, distinct, phase, declaredType);
  }

  /** The call's own order, with ties in that of the input. */
  List<Ordering> fullOrder() {
    return Stream.concat(order.stream(), inputOrder.stream()).toList();
  }

  /** The first of the option's values that is among the known ones, if the option is given. */
  Optional<String> option(String option, Collection<String> known) {
    return Optional.ofNullable(options.get(option))
        .map(
            values ->
                values.stream()
                    .filter(known::contains)
                    .findFirst()
                    .orElseThrow(() -> unsupportedOption(option)));
  }

  Optional<Overflow> overflow() {
    boolean mayBeNull =
        (name.equals("sum") || name.equals("avg"))
            && phase == Phase.INITIAL_TO_RESULT
            && value().type() instanceof Type.Decimal;
    List<String> known =
        Stream.of(Overflow.values())
            .filter(each -> mayBeNull || each != Overflow.NULL)
            .map(Overflow::name)
            .toList();
    return option("overflow", known).map(Overflow::valueOf);
  }

  RoundingMode rounding() {
    return option("rounding", ROUNDINGS.keySet())
        .map(ROUNDINGS::get)
        .orElse(RoundingMode.HALF_EVEN);
  }

  /** The value of an argument that must be a literal. */
  Value constant(Expression argument, String role) {
    if (argument instanceof Expression.Literal literal) {
      return literal.value();
    }
    if (argument instanceof Expression.Call(BoundFunction function, List<Expression> elements)
        && function.name().equals("make_list")) {
      return new Value.OfList(elements.stream().map(element -> constant(element, role)).toList());
    }
    throw QueryException.unsupported("A " + role + " of " + name + " that is not a literal");
  }

  /** Fails as an unknown function, unless the arguments have passed some test. */
  void require(boolean acceptable) {
    if (!acceptable) {
      throw AggregateFunction.unknown(name, argumentTypes());
    }
  }

  QueryException unsupportedOption(String option) {
    return QueryException.unsupported(
        "The option {%s=%s} of the function %s".formatted(option, options.get(option), name));
  }
}
