package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.function.aggregate.Rank;
import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.nested.ListFunctions;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.function.nested.NestedFunction.Trait;
import dev.narrows.executor.function.spark.aggregate.SetOrder;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.packed.Direction;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the functions of functions_spark_nested.yaml whose types follow from their arguments'. */
public final class SparkNestedFunctions {
  private static final Set<Trait> SAFE = Set.of(Trait.COPIES);
  private static final Set<Trait> MAY_FAIL = Set.of(Trait.COPIES, Trait.CAN_FAIL);
  private static final Set<Trait> MAY_FAIL_TAKING_NULLS =
      Set.of(Trait.COPIES, Trait.CAN_FAIL, Trait.TAKES_NULLS);

  private static final Type BINARIES = new Type.ListOf(Type.BINARY);

  private final String name;
  private final List<String> enumerations;
  private final List<Type> types;

  private SparkNestedFunctions(String name, List<String> enumerations, List<Type> types) {
    this.name = name;
    this.enumerations = enumerations;
    this.types = types;
  }

  public static Optional<BoundFunction> resolve(
      String name, List<String> enumerations, List<Type> types) {
    return types.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(new SparkNestedFunctions(name, enumerations, types).find())
            .filter(function -> function.argumentTypes().size() == types.size());
  }

  private @Nullable BoundFunction find() {
    Type first = types.getFirst();
    return switch (name) {
      case "spark_repeat_element" ->
          of(
              List.of(first, Type.INTEGER),
              new Type.ListOf(first),
              MAY_FAIL_TAKING_NULLS,
              memory -> new Rearrangements(first, memory)::repeat);
      case "spark_sequence" ->
          first.physical() == PhysicalType.LONG && !(first instanceof Type.Decimal)
              ? of(
                  List.of(first, first, Type.BIGINT),
                  new Type.ListOf(first),
                  MAY_FAIL,
                  Progressions::new)
              : null;
      case "spark_zip", "spark_zip_equal" -> zip();
      case "spark_map_zip" -> mapZip();
      case "spark_join_frames" ->
          of(List.of(BINARIES), Type.BINARY, SAFE, memory -> new Frames(memory)::join);
      case "spark_split_frames" ->
          of(List.of(Type.BINARY), BINARIES, MAY_FAIL, memory -> new Frames(memory)::split);
      default -> first instanceof Type.ListOf list ? ofList(list, list.element()) : null;
    };
  }

  private @Nullable BoundFunction ofList(Type.ListOf list, Type element) {
    List<Type> one = List.of(list);
    List<Type> two = List.of(list, list);
    List<Type> withValue = List.of(list, element);
    return switch (name) {
      case "spark_array_contains" ->
          of(withValue, Type.BOOLEAN, Set.of(), memory -> new Searches(element, memory)::contains);
      case "spark_array_position" ->
          of(withValue, Type.BIGINT, Set.of(), memory -> new Searches(element, memory)::position);
      case "spark_array_remove" ->
          of(withValue, list, SAFE, memory -> new Searches(element, memory)::remove);
      case "spark_array_distinct" ->
          of(one, list, SAFE, memory -> new SetKernels(element, memory)::distinct);
      case "spark_array_except" ->
          of(two, list, SAFE, memory -> new SetKernels(element, memory)::except);
      case "spark_array_intersect" ->
          of(two, list, SAFE, memory -> new SetKernels(element, memory)::intersect);
      case "spark_arrays_overlap" ->
          of(two, Type.BOOLEAN, SAFE, memory -> new SetKernels(element, memory)::overlap);
      case "spark_array_min" ->
          of(one, element, SAFE, memory -> Orderings.extreme(element, -1, memory));
      case "spark_array_max" ->
          of(one, element, SAFE, memory -> Orderings.extreme(element, 1, memory));
      case "spark_sort_by" -> sortBy(element);
      case "spark_in_set_order" ->
          SetOrder.isKnownFor(element)
              ? SetOrder.of(list, /* takesSize= */ true)
              : of(
                  List.of(list, Type.BIGINT),
                  list,
                  Set.of(Trait.TAKES_NULLS),
                  _ -> (arguments, _) -> arguments[0]);
      case "spark_require_zeros_in_order" ->
          element.physical() == PhysicalType.DOUBLE
              ? of(one, list, MAY_FAIL, Orderings::requireZerosInOrder)
              : null;
      case "spark_array_reverse" ->
          of(one, list, SAFE, memory -> new Rearrangements(element, memory)::reverse);
      case "spark_flatten" ->
          element instanceof Type.ListOf(Type inner)
              ? of(one, element, SAFE, memory -> new Rearrangements(inner, memory)::flatten)
              : null;
      case "spark_slice" ->
          of(
              List.of(list, Type.INTEGER, Type.INTEGER),
              list,
              Set.of(Trait.CAN_FAIL),
              memory -> new Rearrangements(element, memory)::slice);
      case "spark_array_insert" -> insert(list, -1);
      case "spark_array_insert_legacy" -> insert(list, 0);
      case "spark_offsets" -> of(one, new Type.ListOf(Type.INTEGER), Set.of(), Zips::offsets);
      case "spark_map" -> map(element);
      default -> Tallies.isEntry(element) ? ofTally(list) : null;
    };
  }

  private @Nullable BoundFunction ofTally(Type.ListOf list) {
    List<Type> one = List.of(list);
    return switch (name) {
      case "spark_tally" -> of(one, list, SAFE, memory -> new Tallies(memory)::addUp);
      case "spark_tally_total" -> of(one, Type.BIGINT, SAFE, memory -> new Tallies(memory)::total);
      case "spark_tally_place" -> {
        Rank.Choice choice =
            new Binding(name, enumerations, types, Type.BIGINT, Map.of(), false)
                .enumeration(0, Rank.Choice.class);
        yield of(
            List.of(list, Type.DOUBLE),
            Type.BIGINT,
            SAFE,
            memory -> {
              Tallies tallies = new Tallies(memory);
              return (arguments, size) -> tallies.place(choice, arguments, size);
            });
      }
      default -> null;
    };
  }

  private BoundFunction insert(Type.ListOf list, int appending) {
    return of(
        List.of(list, Type.INTEGER, list.element()),
        list,
        MAY_FAIL_TAKING_NULLS,
        memory -> {
          Rearrangements kernels = new Rearrangements(list.element(), memory);
          return (arguments, size) -> kernels.insert(arguments, size, appending);
        });
  }

  private @Nullable BoundFunction sortBy(Type element) {
    Direction direction = ListFunctions.DIRECTIONS.get(String.join(",", enumerations));
    return direction != null && types.getLast() instanceof Type.ListOf keys
        ? of(
            List.of(types.getFirst(), keys),
            types.getFirst(),
            MAY_FAIL,
            memory -> Orderings.sortBy(element, direction, memory))
        : null;
  }

  private @Nullable BoundFunction zip() {
    if (!types.stream().allMatch(Type.ListOf.class::isInstance)) {
      return null;
    }
    List<Type> elements = types.stream().map(list -> ((Type.ListOf) list).element()).toList();
    boolean equalLengths = name.equals("spark_zip_equal");
    return of(
        types,
        listOfStructs(elements),
        equalLengths ? MAY_FAIL : SAFE,
        memory -> new Zips(elements, equalLengths, memory));
  }

  private @Nullable BoundFunction map(Type element) {
    if (!(element instanceof Type.Struct entry) || entry.fields().size() != 2) {
      return null;
    }
    Type.MapOf map = new Type.MapOf(entry.children().getFirst(), entry.children().getLast());
    Binding binding = new Binding(name, enumerations, types, map, Map.of(), false);
    MapMaker.Duplicates duplicates = binding.enumeration(0, MapMaker.Duplicates.class);
    MapMaker.Zeros zeros = binding.enumeration(1, MapMaker.Zeros.class);
    return of(
        List.of(types.getFirst()),
        map,
        MAY_FAIL,
        memory -> new MapMaker(map, duplicates, zeros, memory));
  }

  private @Nullable BoundFunction mapZip() {
    return types.getFirst() instanceof Type.MapOf(Type key, Type left)
            && types.getLast() instanceof Type.MapOf(_, Type right)
        ? of(
            List.of(types.getFirst(), new Type.MapOf(key, right)),
            listOfStructs(List.of(key, left, right)),
            SAFE,
            memory -> new MapZips(key, left, right, memory))
        : null;
  }

  /** The enumerations are part of the name, because equal functions must compute the same. */
  private BoundFunction of(
      List<Type> accepted, Type result, Set<Trait> traits, Function<MemoryBudget, Kernel> kernels) {
    return new NestedFunction(
        enumerations.isEmpty() ? name : name + enumerations, accepted, result, traits, kernels);
  }

  private static Type listOfStructs(List<Type> fields) {
    return new Type.ListOf(
        new Type.Struct(
            IntStream.range(0, fields.size())
                .mapToObj(index -> new Field("f" + (index + 1), fields.get(index)))
                .toList()));
  }
}
