package dev.narrows.executor.substrait.aggregate;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.aggregate.AggregateFunction;
import dev.narrows.executor.function.aggregate.AggregateFunction.Kind;
import dev.narrows.executor.function.aggregate.MomentSlots;
import dev.narrows.executor.function.aggregate.Statistic;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The table of the aggregate functions that plans may call. */
public final class Aggregates {
  private static final int ANY_NUMBER = -1;
  private static final List<String> PRECISIONS = List.of("EXACT", "APPROXIMATE");
  private static final List<String> BOUNDARIES = List.of("NEITHER", "MINIMUM", "MAXIMUM", "BOTH");

  private static final Map<String, Definition> TABLE = table();

  /**
   * What a function takes.
   *
   * @param enumerations the values of each enumeration argument. Only the last may be left out.
   */
  private record Definition(
      Recipe recipe, int arity, List<List<String>> enumerations, Set<String> options) {
    Definition(Recipe recipe, int arity, String... options) {
      this(recipe, arity, List.of(), Set.of(options));
    }

    Definition after(List<String> enumeration) {
      List<List<String>> all = new ArrayList<>(enumerations);
      all.addFirst(enumeration);
      return new Definition(recipe, arity, all, options);
    }
  }

  private Aggregates() {}

  /** Adds what the call needs to the measures, and returns its result, which the caller casts. */
  public static Expression bind(AggregateCall call, Measures measures) {
    Definition definition = TABLE.get(call.name());
    if (definition == null) {
      throw AggregateFunction.unknown(call.name(), call.argumentTypes());
    }
    int arity = definition.arity;
    if (call.phase().merges() && definition.recipe instanceof SplitPhases split) {
      arity -= split.values() - 1;
    }
    call.require(definition.arity == ANY_NUMBER || call.arguments().size() == arity);
    checkEnumerations(call, definition.enumerations);
    for (String option : call.options().keySet()) {
      if (!definition.options.contains(option)) {
        throw call.unsupportedOption(option);
      }
    }
    if (call.distinct() && call.phase().merges()) {
      throw QueryException.unsupported("DISTINCT in the phase " + call.phase());
    }
    return definition.recipe.apply(call, measures);
  }

  private static void checkEnumerations(AggregateCall call, List<List<String>> expected) {
    List<String> given = call.enumerations();
    int missing = expected.size() - given.size();
    if (missing < 0
        || missing > 1
        || IntStream.range(0, given.size())
            .anyMatch(index -> !expected.get(index).contains(given.get(index)))) {
      throw new QueryException(
          ErrorCode.INVALID_PLAN,
          "The function %s takes %s, not %s"
              .formatted(
                  call.name(),
                  expected.isEmpty() ? "no enumeration" : "the enumerations " + expected,
                  given));
    }
  }

  private static Map<String, Definition> table() {
    Map<String, Definition> table = new HashMap<>();
    addSelfMerging(table);
    addStatistics(table);
    addRanks(table);
    addSequences(table);
    addSpark(table);
    return Map.copyOf(table);
  }

  /** The intermediate of each of these is, or is much like, its result. */
  private static void addSelfMerging(Map<String, Definition> table) {
    table.put("count", new Definition(Sums::count, ANY_NUMBER, "overflow"));
    table.put("sum", new Definition(Sums::sum, 1, "overflow"));
    table.put("sum0", new Definition(Sums::sum, 1, "overflow"));
    table.put("avg", new Definition(Sums::average, 1, "overflow"));
    table.put("product", new Definition(Sums::product, 1, "overflow", "rounding"));
    table.put("any_value", new Definition(Sequences::anyValue, 1, "ignore_nulls"));
    for (String name : List.of("min", "max", "bool_and", "bool_or")) {
      table.put(name, new Definition(Aggregates::extreme, 1));
    }
    table.put("bit_and", new Definition(bitwise(Kind.BIT_AND), 1));
    table.put("bit_or", new Definition(bitwise(Kind.BIT_OR), 1));
    table.put("bit_xor", new Definition(bitwise(Kind.BIT_XOR), 1));
  }

  private static void addStatistics(Map<String, Definition> table) {
    table.put("variance", spread(Statistic.VAR_SAMP, Statistic.VAR_POP));
    table.put("std_dev", spread(Statistic.STDDEV_SAMP, Statistic.STDDEV_POP));
    table.put("corr", new Definition(ofNumbers(Statistics.of(Statistic.CORR), 2), 2, "rounding"));
    Recipe covariance = Statistics.of(Statistic.COVAR_SAMP, Statistic.COVAR_POP);
    table.put(
        "covariance", new Definition(ofNumbers(covariance, 2), 2).after(Statistics.DISTRIBUTIONS));
    for (Statistic statistic : Statistic.values()) {
      String name = statistic.name().toLowerCase(Locale.ROOT);
      if (name.startsWith("regr_")) {
        table.put(name, new Definition(ofNumbers(Statistics.of(statistic), 2), 2));
      }
    }
    table.put(
        "approx_count_distinct", new Definition(ofNumbers(Statistics::approximateDistinct, 1), 1));
  }

  private static void addRanks(Map<String, Definition> table) {
    table.put("mode", new Definition(givingOne(Ranks::mode, 1), 1));
    table.put(
        "median", new Definition(givingOne(Ranks::median, 1), 1, "rounding").after(PRECISIONS));
    table.put(
        "quantile",
        new Definition(givingList(Ranks::quantile), 2, "rounding")
            .after(PRECISIONS)
            .after(BOUNDARIES));
    table.put("percentile_disc", new Definition(givingAsFraction(Ranks::discrete), 2));
    table.put("percentile_cont", new Definition(givingAsFraction(Ranks::continuous), 2));
  }

  private static void addSequences(Map<String, Definition> table) {
    Recipe text = new SplitPhases(Sequences::text, 1, call -> call.argumentTypes().getLast());
    table.put("string_agg", new Definition(text, 2));
    table.put("array_agg", new Definition(givingList(Sequences::list), 1));
    table.put("first", new Definition(givingOne(Sequences::first, 1), 1));
    table.put("last", new Definition(givingOne(Sequences::last, 1), 1));
    table.put("min_by", new Definition(givingOne(Sequences.atExtreme(false), 2), 2));
    table.put("max_by", new Definition(givingOne(Sequences.atExtreme(true), 2), 2));
  }

  private static void addSpark(Map<String, Definition> table) {
    table.put("spark_unscaled_avg", ofSpark(SparkRecipes::unscaledAverage, 1));
    table.put("spark_squares", ofSpark(Statistics.of(Statistic.SQUARES), 1));
    table.put("spark_central_moment", ofSpark(SparkRecipes::centralMoment, 2));
    table.put(
        "spark_value_at",
        ofSpark(SparkRecipes::valueAt, ANY_NUMBER)
            .after(SparkRecipes.DIRECTIONS)
            .after(SparkRecipes.CHOICES));
    table.put("spark_moments", ofMoments(MomentSlots.SINGLE));
    table.put("spark_higher_moments", ofMoments(MomentSlots.HIGHER));
    table.put("spark_joint_moments", ofMoments(MomentSlots.JOINT));
    table.put("spark_mode", ofSpark(SparkRecipes::mode, 1).after(SparkRecipes.DIRECTIONS));
    table.put("spark_approx_count_distinct", ofSpark(SparkRecipes::approximateDistinct, 5));
    table.put("spark_registers", ofSpark(SparkRecipes::registers, 2));
    table.put("spark_bloom_filter", ofSpark(SparkRecipes::bloomFilter, 2));
    table.put("spark_collect_set", ofSpark(SparkRecipes::set, 1));
    table.put("spark_bitmap", ofSpark(SparkRecipes::bitmap, 1));
    table.put("spark_bitmap_and", ofSpark(SparkRecipes.ofBitmaps(Kind.BIT_AND), 1));
    table.put("spark_bitmap_or", ofSpark(SparkRecipes.ofBitmaps(Kind.BIT_OR), 1));
  }

  private static Definition ofSpark(Recipe recipe, int arity) {
    return new Definition(SparkRecipes.inOnePhase(recipe), arity);
  }

  private static Definition ofMoments(MomentSlots slots) {
    return ofSpark(SparkRecipes.ofMoments(slots), ANY_NUMBER);
  }

  private static Expression extreme(AggregateCall call, Measures measures) {
    return measures.add(
        AggregateFunction.resolve(call.name(), call.argumentTypes(), null), call.arguments());
  }

  private static Recipe bitwise(Kind kind) {
    return (call, measures) -> {
      call.require(call.value().type().isInteger());
      return measures.state(kind, call.value());
    };
  }

  private static Definition spread(Statistic ofSample, Statistic ofPopulation) {
    Recipe recipe = ofNumbers(Statistics.of(ofSample, ofPopulation), 1);
    return new Definition(recipe, 1, "distribution", "rounding").after(Statistics.DISTRIBUTIONS);
  }

  private static Recipe ofNumbers(Recipe whole, int values) {
    return new SplitPhases(whole, values, _ -> Type.DOUBLE);
  }

  private static Recipe givingOne(Recipe whole, int values) {
    return new SplitPhases(whole, values, call -> valueType(call, false));
  }

  private static Recipe givingList(Recipe whole) {
    return new SplitPhases(whole, 1, call -> valueType(call, true));
  }

  private static Recipe givingAsFraction(Recipe whole) {
    return new SplitPhases(
        whole, 1, call -> valueType(call, call.argumentTypes().getLast() instanceof Type.ListOf));
  }

  /** An intermediate does not tell the type of its values, and merging alone does not need it. */
  private static Type valueType(AggregateCall call, boolean inList) {
    Type declared = call.declaredType();
    if (!call.phase().finishes()) {
      return Type.DOUBLE;
    }
    if (declared == null || (inList && !(declared instanceof Type.ListOf))) {
      throw new QueryException(
          ErrorCode.INVALID_PLAN,
          "The function " + call.name() + " needs its output_type in the phase " + call.phase());
    }
    return inList ? ((Type.ListOf) declared).element() : declared;
  }
}
