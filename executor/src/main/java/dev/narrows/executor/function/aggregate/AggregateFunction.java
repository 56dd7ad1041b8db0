package dev.narrows.executor.function.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate that the operators compute, of at most one argument. The functions that plans call
 * are expressions over these. Equal records compute the same thing.
 *
 * @param rank which value a {@link Kind#RANKED} function gives
 */
public record AggregateFunction(
    Kind kind, List<Type> argumentTypes, Type resultType, @Nullable Rank rank) {
  /** All of them skip NULLs. One that is made of a single reduction gives its state. */
  public enum Kind {
    /** Counts rows if it has no argument. */
    COUNT("count", Reduction.COUNT),
    SUM("sum", Reduction.SUM),
    /** A sum that gives zero for no rows, and so can add up counts. */
    SUM_OR_ZERO("sum0", Reduction.SUM),
    AVERAGE("avg", Reduction.SUM, Reduction.COUNT),
    PRODUCT("product", Reduction.PRODUCT),
    MINIMUM("min", Reduction.MINIMUM),
    MAXIMUM("max", Reduction.MAXIMUM),
    ANY_VALUE("any_value", Reduction.ANY_VALUE),
    LAST("last", Reduction.LAST),
    BIT_AND("bit_and", Reduction.BIT_AND),
    BIT_OR("bit_or", Reduction.BIT_OR),
    BIT_XOR("bit_xor", Reduction.BIT_XOR),
    CONCATENATION("collect", Reduction.CONCATENATION),
    MOMENTS("moments", Reduction.MOMENTS),
    JOINT_MOMENTS("joint_moments", Reduction.JOINT_MOMENTS),
    HIGHER_MOMENTS("higher_moments", Reduction.HIGHER_MOMENTS),
    SKETCH("sketch", Reduction.SKETCH),
    BLOOM_FILTER("bloom_filter", Reduction.BLOOM_FILTER),
    /** A percentile or the mode. No small state gives it, so the optimizer rewrites it away. */
    RANKED("ranked");

    private final String printedName;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<Reduction> reductions;

    Kind(String printedName, Reduction... reductions) {
      this.printedName = printedName;
      this.reductions = List.of(reductions);
    }

    /** Whether DISTINCT makes no difference. */
    public boolean ignoresRepeats() {
      return switch (this) {
        case MINIMUM, MAXIMUM, ANY_VALUE, LAST, BIT_AND, BIT_OR, SKETCH, BLOOM_FILTER -> true;
        default -> false;
      };
    }
  }

  public AggregateFunction(Kind kind, List<Type> argumentTypes, Type resultType) {
    this(kind, argumentTypes, resultType, null);
  }

  /** The function that gives the state of the kind's only reduction. */
  public static AggregateFunction stateOf(Kind kind, Type argument) {
    return of(kind, argument, kind.reductions.getFirst().stateType(argument));
  }

  public static AggregateFunction ranked(Rank rank, Type argument) {
    return new AggregateFunction(Kind.RANKED, List.of(argument), argument, rank);
  }

  /**
   * Resolves a Substrait function that is one of these, by its base name. The result has the
   * declared type where the function can compute that directly; otherwise the caller casts.
   */
  public static AggregateFunction resolve(
      String name, List<Type> argumentTypes, @Nullable Type declaredType) {
    if (name.equals("count") && argumentTypes.size() <= 1) {
      return new AggregateFunction(Kind.COUNT, argumentTypes, Type.BIGINT);
    }
    if (argumentTypes.size() != 1) {
      throw unknown(name, argumentTypes);
    }
    Type argument = argumentTypes.getFirst();
    boolean numeric = isNumber(argument);
    boolean logical = argument.equals(Type.BOOLEAN);
    AggregateFunction function =
        switch (name) {
          case "min" -> stateOf(Kind.MINIMUM, argument);
          case "max" -> stateOf(Kind.MAXIMUM, argument);
          case "any_value" -> stateOf(Kind.ANY_VALUE, argument);
          case "bool_and" -> logical ? stateOf(Kind.MINIMUM, argument) : null;
          case "bool_or" -> logical ? stateOf(Kind.MAXIMUM, argument) : null;
          case "sum" -> numeric ? of(Kind.SUM, argument, sumType(argument)) : null;
          case "sum0" -> numeric ? of(Kind.SUM_OR_ZERO, argument, sumType(argument)) : null;
          case "avg" ->
              numeric ? of(Kind.AVERAGE, argument, averageType(argument, declaredType)) : null;
          default -> null;
        };
    if (function == null) {
      throw unknown(name, argumentTypes);
    }
    return function;
  }

  public static boolean isNumber(Type type) {
    return type.isInteger()
        || type instanceof Type.Decimal
        || type.physical() == PhysicalType.DOUBLE;
  }

  public static QueryException unknown(String name, List<Type> argumentTypes) {
    String types = argumentTypes.stream().map(Type::toString).collect(Collectors.joining(", "));
    return new QueryException(
        ErrorCode.UNKNOWN_FUNCTION, "There is no aggregate function %s(%s)".formatted(name, types));
  }

  /** The name in printed plans. */
  public String name() {
    return rank == null ? kind.printedName : rank.toString();
  }

  /** The reductions of the argument from which the result is computed. */
  public List<Reduction> reductions() {
    if (kind == Kind.RANKED) {
      throw new AssertionError("The optimizer left " + name() + " in the plan");
    }
    return kind.reductions;
  }

  /** What the function gives for no rows. */
  public Value emptyValue() {
    if (kind != Kind.COUNT && kind != Kind.SUM_OR_ZERO) {
      return Value.NULL;
    }
    return resultType.physical() == PhysicalType.DOUBLE
        ? new Value.OfDouble(0)
        : new Value.OfLong(0);
  }

  /**
   * The function that turns results for parts of the input into the result for all, if any does.
   */
  public Optional<AggregateFunction> combiner() {
    return switch (kind) {
      case COUNT -> Optional.of(of(Kind.SUM_OR_ZERO, resultType, resultType));
      case AVERAGE, RANKED -> Optional.empty();
      default -> Optional.of(of(kind, resultType, resultType));
    };
  }

  /** The same function with another type of result, which must hold the same values. */
  public AggregateFunction giving(Type type) {
    return new AggregateFunction(kind, argumentTypes, type, rank);
  }

  private static AggregateFunction of(Kind kind, Type argument, Type result) {
    return new AggregateFunction(kind, List.of(argument), result);
  }

  private static Type sumType(Type argument) {
    if (argument instanceof Type.Decimal decimal) {
      return new Type.Decimal(Type.Decimal.MAX_PRECISION, decimal.scale());
    }
    return argument.isInteger() ? Type.BIGINT : Type.DOUBLE;
  }

  private static Type averageType(Type argument, @Nullable Type declared) {
    if (argument.physical() == PhysicalType.DOUBLE) {
      return Type.DOUBLE;
    }
    if (declared != null
        && (declared instanceof Type.Decimal
            || (declared.isInteger() && declared.equals(argument)))) {
      return declared;
    }
    return argument instanceof Type.Decimal decimal && !Type.DOUBLE.equals(declared)
        ? new Type.Decimal(Type.Decimal.MAX_PRECISION, Math.max(decimal.scale(), 6))
        : Type.DOUBLE;
  }
}
