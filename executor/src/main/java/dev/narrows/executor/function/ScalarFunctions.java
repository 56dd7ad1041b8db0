package dev.narrows.executor.function;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonFunctions;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.nested.ListFunctions;
import dev.narrows.executor.function.nested.NestedCasts;
import dev.narrows.executor.function.nested.NestedFunctions;
import dev.narrows.executor.function.spark.nested.SparkNestedFunctions;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds scalar functions by name and argument types. */
public final class ScalarFunctions {
  private static final String CAST = "cast";

  private ScalarFunctions() {}

  /**
   * Resolves a Substrait function by its base name, or fails with UNKNOWN_FUNCTION or UNSUPPORTED.
   * The result has the declared type where the function can compute that directly, as decimal
   * arithmetic can; otherwise the caller casts.
   *
   * @param enumerations the call's enumeration arguments, in order and in upper case
   * @param options for each option, the acceptable values, in upper case and best first
   */
  public static BoundFunction resolve(
      String name,
      List<String> enumerations,
      List<Type> argumentTypes,
      Map<String, List<String>> options,
      @Nullable Type declaredType) {
    Optional<BoundFunction> nested =
        NestedFunctions.resolve(name, argumentTypes, declaredType)
            .or(() -> JsonFunctions.resolve(name, argumentTypes));
    if (nested.isPresent() && enumerations.isEmpty() && options.isEmpty()) {
      return nested.get();
    }
    Optional<BoundFunction> sort = ListFunctions.sort(name, argumentTypes, options);
    if (sort.isPresent() && enumerations.isEmpty()) {
      return sort.get();
    }
    Optional<BoundFunction> ofSpark =
        SparkNestedFunctions.resolve(name, enumerations, argumentTypes);
    if (ofSpark.isPresent() && options.isEmpty()) {
      return ofSpark.get();
    }
    List<Overload> overloads = name.equals(CAST) ? List.of() : FunctionRegistry.overloads(name);
    Overload best =
        overloads.stream()
            .filter(overload -> overload.accept(enumerations, argumentTypes).isPresent())
            .min(preference(argumentTypes, declaredType))
            .orElseThrow(() -> unknown(name, enumerations, argumentTypes));
    List<Type> accepted = best.accept(enumerations, argumentTypes).orElseThrow();
    Map<String, String> chosen = best.choose(name, options);
    Binding binding =
        new Binding(
            name,
            List.copyOf(enumerations),
            accepted,
            best.resultType(name, accepted, declaredType),
            chosen,
            "NULL".equals(chosen.get("on_error")));
    ResolvedFunction function = new ResolvedFunction(best, binding);
    if (best.takesAnyEnumerations()) {
      // Settings refuse the enumerations that they do not know. A new kernel holds no memory yet.
      function.newKernel(
          Collections.nCopies(accepted.size(), Optional.empty()), MemoryBudget.root(0));
    }
    return function;
  }

  /** The function named "cast" between two different types, or fails with UNSUPPORTED. */
  public static BoundFunction cast(Type from, Type to, boolean nullOnFailure) {
    if (from instanceof Type.Nested nested) {
      return NestedCasts.resolve(nested, to, nullOnFailure).orElseThrow(() -> noCast(from, to));
    }
    Overload overload =
        FunctionRegistry.overloads(CAST).stream()
            .filter(
                each -> each.arguments().getFirst().contains(from) && each.result().contains(to))
            .findFirst()
            .orElseThrow(() -> noCast(from, to));
    return new ResolvedFunction(
        overload, new Binding(CAST, List.of(), List.of(from), to, Map.of(), nullOnFailure));
  }

  /** The type in which values of both types are compared, if there is one. */
  public static Optional<Type> commonType(Type left, Type right) {
    return CommonTypes.of(left, right);
  }

  /** The least widening, then the declared result, then the most specific, then the first. */
  private static Comparator<Overload> preference(List<Type> types, @Nullable Type declaredType) {
    return Comparator.<Overload>comparingInt(overload -> overload.cost(types))
        .thenComparing(
            overload -> declaredType == null || !overload.result().contains(declaredType))
        .thenComparing(Overload::takesAnyEnumerations);
  }

  private static QueryException noCast(Type from, Type to) {
    return QueryException.unsupported("A cast from " + from + " to " + to);
  }

  private static QueryException unknown(String name, List<String> enumerations, List<Type> types) {
    String arguments =
        Stream.concat(enumerations.stream(), types.stream().map(Type::toString))
            .collect(Collectors.joining(", "));
    return new QueryException(
        ErrorCode.UNKNOWN_FUNCTION, "There is no function " + name + "(" + arguments + ")");
  }
}
