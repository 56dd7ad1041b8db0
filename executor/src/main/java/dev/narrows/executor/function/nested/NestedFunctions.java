package dev.narrows.executor.function.nested;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.ScalarFunctions;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the functions that read and make nested values. */
public final class NestedFunctions {
  private NestedFunctions() {}

  public static Optional<BoundFunction> resolve(
      String name, List<Type> types, @Nullable Type declared) {
    return switch (name) {
      case "cardinality", "map_keys", "map_values", "map_entries" ->
          types.size() == 1 ? ofOne(name, types.getFirst()) : Optional.empty();
      case "element_at", "spark_map_value" ->
          types.size() == 2 ? elementAt(name, types.getFirst(), types.getLast()) : Optional.empty();
      case "make_list" -> Constructors.list(types, declared);
      case "make_struct" -> Constructors.struct(types, declared);
      case "map_from_entries" -> Constructors.map(types);
      case "list_slice" -> ListFunctions.slice(types);
      case "list_concat" -> ListFunctions.concatenation(types);
      case "list_join" ->
          Optional.of(ListText.join(types.contains(Type.BINARY) ? Type.BINARY : Type.STRING))
              .filter(join -> join.argumentTypes().equals(types));
      default -> Optional.empty();
    };
  }

  private static Optional<BoundFunction> ofOne(String name, Type type) {
    if (name.equals("cardinality") && type.physical() == PhysicalType.LIST) {
      return of(name, List.of(type), Type.BIGINT, NestedFunctions::cardinality);
    }
    if (name.equals("map_entries") && type instanceof Type.MapOf map) {
      return of(name, List.of(type), new Type.ListOf(map.entry()), _ -> (maps, _) -> maps[0]);
    }
    if (type instanceof Type.MapOf map) {
      int field = name.equals("map_keys") ? 0 : 1;
      Type result = new Type.ListOf(map.entry().children().get(field));
      return of(
          name,
          List.of(type),
          result,
          _ -> (arguments, _) -> partOf((ListVector) arguments[0], field));
    }
    return Optional.empty();
  }

  private static Optional<BoundFunction> elementAt(String name, Type collection, Type key) {
    if (collection instanceof Type.ListOf(Type element) && key.isInteger()) {
      return of(
          "element_at",
          List.of(collection, Type.BIGINT),
          element,
          memory -> new ElementLookup(element, memory)::byIndex);
    }
    if (collection instanceof Type.MapOf(Type mapKey, Type value)) {
      // Integers of all widths are held alike, so the map needs no cast.
      Optional<List<Type>> types =
          mapKey.isInteger() && key.isInteger()
              ? Optional.of(List.of(collection, key))
              : ScalarFunctions.commonType(mapKey, key)
                  .map(common -> List.of(new Type.MapOf(common, value), common));
      Function<MemoryBudget, Kernel> kernels =
          name.equals("element_at")
              ? memory -> new ElementLookup(value, memory)::byLastKey
              : memory -> new ElementLookup(value, memory)::byFirstKey;
      return types.flatMap(accepted -> of(name, accepted, value, kernels));
    }
    return Optional.empty();
  }

  private static Optional<BoundFunction> of(
      String name, List<Type> types, Type result, Function<MemoryBudget, Kernel> kernels) {
    return Optional.of(new NestedFunction(name, types, result, Set.of(), kernels));
  }

  private static Kernel cardinality(MemoryBudget memory) {
    VectorBuffer buffer = new VectorBuffer(memory);
    return (arguments, size) -> {
      ListVector lists = (ListVector) arguments[0];
      long[] counts = buffer.longs(size);
      for (int row = 0; row < size; row++) {
        counts[row] = lists.lengths()[row];
      }
      return new LongVector(counts, lists.nulls(), 0, Integer.MAX_VALUE);
    };
  }

  private static ListVector partOf(ListVector maps, int field) {
    return maps.withElements(((StructVector) maps.elements()).fields()[field]);
  }
}
