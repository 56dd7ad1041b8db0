package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The functions that give several values for one row, each of which makes a row. */
public final class SetFunctions {
  private static final SubstraitFunction UNNEST = Extension.NARROWS.function("unnest");
  private static final SubstraitFunction SERIES = Extension.NARROWS.function("generate_series");
  private static final SubstraitFunction ORDINALITY = Extension.NARROWS.function("ordinality");

  static final FunctionFamily<Definition> FAMILY =
      new FunctionFamily<Definition>("Functions that give rows")
          .define(
              "unnest(list)",
              "Each element. In `FROM` it also takes several lists, or a map",
              Definition.unary(SetFunctions::unnest))
          .define(
              "generate_series(start, stop[, step])",
              "Integers, decimals or timestamps from the start up to and including the stop",
              SetFunctions::series)
          .define(
              "generate_subscripts(list, dimension)",
              "The positions of a list, from 1. The dimension must be 1",
              Definition.binary(SetFunctions::subscripts))
          .define(
              "string_to_table(text, delimiter[, null_text])",
              "Each element of `string_to_array`",
              eachOf("string_to_array"))
          .define(
              "regexp_split_to_table(text, pattern[, flags])",
              "Each element of `regexp_split_to_array`",
              eachOf("regexp_split_to_array"))
          .define(
              "json_each(json)",
              "The `key` and the `value` of each member of a JSON object",
              JsonFunctions::eachMember)
          .define(
              "jsonb_each(json)",
              "The same of jsonb",
              JsonFunctions.ofJsonb(JsonFunctions::eachMember))
          .define(
              "json_each_text(json)",
              "Each `key`, and its `value` as text",
              JsonFunctions::eachMemberAsText)
          .define(
              "jsonb_each_text(json)",
              "The same of jsonb",
              JsonFunctions.ofJsonb(JsonFunctions::eachMemberAsText))
          .define(
              "json_array_elements(json)",
              "Each element of a JSON array",
              JsonFunctions::eachElement)
          .define(
              "jsonb_array_elements(json)",
              "The same of jsonb",
              JsonFunctions.ofJsonb(JsonFunctions::eachElement))
          .define("json_array_elements_text(json)", "Each element as text", JsonFunctions::eachText)
          .define(
              "jsonb_array_elements_text(json)",
              "The same of jsonb",
              JsonFunctions.ofJsonb(JsonFunctions::eachText))
          .define("json_object_keys(json)", "Each name in a JSON object", JsonFunctions::eachName)
          .define(
              "jsonb_object_keys(json)",
              "The same of jsonb",
              JsonFunctions.ofJsonb(JsonFunctions::eachName));

  private static final FunctionTable<Definition> TABLE = new FunctionTable<>(List.of(FAMILY));

  private SetFunctions() {}

  public static boolean exists(String name) {
    return TABLE.names().contains(name);
  }

  /** Whether a call is one that an {@link Unnest} must compute. */
  public static boolean isGenerator(RexNode expression) {
    Operation operation = Expressions.operationOf(expression);
    return UNNEST.equals(operation) || SERIES.equals(operation) || ORDINALITY.equals(operation);
  }

  /** The number of each row, from 1. */
  public static RexNode ordinality() {
    return generator(ORDINALITY, Types.BIGINT, List.of());
  }

  public static RexNode unnest(RexNode list) {
    if (Family.of(list) != Family.LIST) {
      throw Fault.invalid(
          "unnest needs a list, not "
              + Types.name(list.getType())
              + (Family.of(list) == Family.MAP ? "; a map is unnested in FROM" : ""));
    }
    return Coercion.ofStored(
        generator(UNNEST, NestedTypes.partsOf(list.getType()).getFirst(), List.of(list)));
  }

  /** The keys and the values of a map, or else the elements of a list. */
  public static List<RexNode> unnestToColumns(RexNode container) {
    return Family.of(container) == Family.MAP
        ? List.of(unnest(NestedValues.keys(container)), unnest(NestedValues.values(container)))
        : List.of(unnest(container));
  }

  private static Definition eachOf(String listFunction) {
    return arguments -> unnest(ScalarFunctions.call(listFunction, arguments));
  }

  private static RexNode subscripts(RexNode list, RexNode dimension) {
    if (!dimension.equals(Literals.integer(1))) {
      throw Fault.unsupported("generate_subscripts of any dimension but 1");
    }
    return series(
        List.of(Literals.integer(1), Casts.cast(NestedValues.cardinality(list), Types.INTEGER)));
  }

  /** From a start up to and including a stop, with an optional step. */
  private static RexNode series(List<RexNode> arguments) {
    if (arguments.stream()
        .map(Family::of)
        .anyMatch(family -> family.hasDate() || family.isInterval())) {
      return timeSeries(arguments);
    }
    List<RexNode> given = new ArrayList<>(arguments);
    if (given.size() == 2) {
      given.add(Literals.integer(1));
    }
    List<RexNode> numbers = Coercion.unify(given, "generate_series");
    RelDataType type = numbers.getFirst().getType();
    return switch (Family.of(type)) {
      case INTEGER -> {
        RelDataType wide = Types.isBigint(type) ? Types.BIGINT : Types.INTEGER;
        yield generator(
            SERIES, wide, numbers.stream().map(each -> Coercion.convert(each, wide)).toList());
      }
      case DECIMAL -> decimalSeries(numbers, type.getScale());
      default ->
          throw Fault.invalid(
              "generate_series needs integers, decimals or times, not " + Types.name(type));
    };
  }

  /** Counts in units of the last digit. */
  private static RexNode decimalSeries(List<RexNode> numbers, int scale) {
    RexNode factor = LiteralTypes.whole(BigDecimal.TEN.pow(scale));
    List<RexNode> units =
        numbers.stream()
            .map(each -> Casts.cast(Arithmetic.MULTIPLY.apply(each, factor), Types.BIGINT))
            .toList();
    RexNode unit =
        Literals.exact(BigDecimal.ONE.movePointLeft(scale), Types.decimalWithRoom(1, scale));
    return Arithmetic.MULTIPLY.apply(generator(SERIES, Types.BIGINT, units), unit);
  }

  private static RexNode timeSeries(List<RexNode> arguments) {
    if (arguments.size() < 3) {
      throw Fault.invalid(
          "generate_series of dates or times needs a step, such as interval '1 day'");
    }
    RexNode step = Coercion.resolve(arguments.get(2), Types.INTERVAL);
    if (!Family.of(step).isInterval()) {
      throw Fault.invalid(
          "the step of generate_series must be an interval, not " + Types.name(step.getType()));
    }
    RexNode finest = Literals.nullOf(Types.TIMESTAMP);
    List<RexNode> ends =
        Coercion.unify(List.of(arguments.get(0), arguments.get(1), finest), "generate_series");
    RelDataType type = ends.getFirst().getType();
    if (TimeZones.affects(type) && !Intervals.isOnlyTime(step)) {
      RexNode interval = Coercion.convert(step, Types.interval(type.getPrecision()));
      return unnest(
          Extension.NARROWS
              .function("series_in_zone")
              .apply(
                  NestedTypes.list(type),
                  List.of(ends.get(0), ends.get(1), interval, TimeZones.sessionName())));
    }
    // Steps of one length are the quickest to count.
    List<RexNode> parts = Intervals.standardParts(step, type.getPrecision());
    if (parts.size() == 1 && Family.of(parts.getFirst()) == Family.DAY_INTERVAL) {
      step = Coercion.convert(parts.getFirst(), Types.dayInterval(type.getPrecision()));
    }
    return generator(SERIES, type, List.of(ends.get(0), ends.get(1), step));
  }

  /** Any value may be NULL, since a generator beside this one may be longer. */
  private static RexNode generator(
      SubstraitFunction function, RelDataType type, List<RexNode> arguments) {
    return function.apply(Types.nullable(type, true), arguments);
  }
}
