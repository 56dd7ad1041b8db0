package dev.narrows.executor.function;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.time.Ticks;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One signature of a function, as the generated registry lists it.
 *
 * @param enumerations the enumeration arguments, or a lone asterisk for any
 * @param options for each option, the values that are honoured, the default first
 * @param kernel the name by which the registry makes its kernel
 */
record Overload(
    List<String> enumerations,
    List<TypePattern> arguments,
    boolean variadic,
    TypePattern result,
    Map<String, List<String>> options,
    boolean canFail,
    boolean propagatesNulls,
    boolean isVolatile,
    String kernel) {

  /** Its arguments don't tell which type of a family it gives, so the call's declared type does. */
  private static final String SPARK_CAST = "spark_cast";

  boolean takesAnyEnumerations() {
    return enumerations.equals(List.of("*"));
  }

  /** The types to which the arguments must be cast, if this overload takes them. */
  Optional<List<Type>> accept(List<String> givenEnumerations, List<Type> given) {
    boolean enumerationsMatch = takesAnyEnumerations() || enumerations.equals(givenEnumerations);
    if (!enumerationsMatch
        || (variadic ? given.size() < arguments.size() : given.size() != arguments.size())) {
      return Optional.empty();
    }
    List<Type> accepted = new ArrayList<>();
    Map<TypePattern, Type> shared = new HashMap<>();
    for (int index = 0; index < given.size(); index++) {
      TypePattern pattern = argument(index).element();
      Optional<Type> own = argument(index).accept(given.get(index));
      Optional<Type> common =
          own.flatMap(type -> CommonTypes.of(type, shared.getOrDefault(pattern, type)));
      if (own.isEmpty() || common.isEmpty()) {
        return Optional.empty();
      }
      accepted.add(own.get());
      shared.put(pattern, common.get());
    }
    int precision = accepted.stream().mapToInt(Ticks::precisionOf).max().orElse(0);
    for (int index = 0; index < given.size(); index++) {
      if (argument(index) != TypePattern.DECIMAL) {
        Type common = Objects.requireNonNull(shared.get(argument(index).element()));
        Type passed = CommonTypes.withPrecision(common, precision);
        accepted.set(
            index, argument(index) == TypePattern.ANY_LIST ? new Type.ListOf(passed) : passed);
      }
    }
    return Optional.of(List.copyOf(accepted));
  }

  int cost(List<Type> given) {
    return IntStream.range(0, given.size())
        .map(index -> argument(index).cost(given.get(index)))
        .sum();
  }

  Type resultType(String name, List<Type> accepted, @Nullable Type declared) {
    boolean isOpen =
        result == TypePattern.ANY
            && !arguments.contains(TypePattern.ANY)
            && !arguments.contains(TypePattern.ANY_LIST);
    if ((isOpen || name.equals(SPARK_CAST)) && declared != null && result.contains(declared)) {
      return declared;
    }
    int precision = Ticks.precisionOfResult(accepted);
    Optional<Type> ofArgument = accepted.stream().filter(result::contains).findFirst();
    return switch (result) {
      case DECIMAL ->
          declared instanceof Type.Decimal ? declared : DecimalTypes.resultOf(name, accepted);
      case TIMESTAMP -> ofArgument.orElse(new Type.Timestamp(precision, false));
      case TIMESTAMP_LOCAL -> new Type.Timestamp(precision, false);
      case TIMESTAMP_TZ -> new Type.Timestamp(precision, true);
      case TIME -> new Type.Time(precision);
      case INTERVAL_DAY -> new Type.DayInterval(precision);
      case INTERVAL_COMPOUND -> new Type.Interval(precision);
      default -> result.only().or(() -> ofArgument).orElseThrow();
    };
  }

  /** For each option, the first value asked for that is honoured, or else the default. */
  Map<String, String> choose(String name, Map<String, List<String>> asked) {
    Map<String, String> chosen = new HashMap<>();
    options.forEach((option, honoured) -> chosen.put(option, honoured.getFirst()));
    for (Map.Entry<String, List<String>> entry : asked.entrySet()) {
      String option = entry.getKey().toLowerCase(Locale.ROOT);
      List<String> honoured = options.getOrDefault(option, List.of());
      Optional<String> value = entry.getValue().stream().filter(honoured::contains).findFirst();
      if (value.isEmpty()) {
        throw QueryException.unsupported(
            "The option %s = %s of the function %s"
                .formatted(option, String.join(" or ", entry.getValue()), name));
      }
      chosen.put(option, value.get());
    }
    return Map.copyOf(chosen);
  }

  private TypePattern argument(int index) {
    return arguments.get(Math.min(index, arguments.size() - 1));
  }
}
