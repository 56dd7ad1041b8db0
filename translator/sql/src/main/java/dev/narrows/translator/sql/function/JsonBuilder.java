package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.JsonTypes;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;

/** Writes values as JSON, with PostgreSQL's spacing, by joining the texts of their parts. */
final class JsonBuilder {
  private JsonBuilder() {}

  /** A NULL stays NULL. */
  static RexNode of(RexNode value) {
    if (JsonTypes.isJson(value.getType())) {
      return value;
    }
    return marked(
        switch (Family.of(value)) {
          case INTEGER, DECIMAL, BOOLEAN -> text(value);
          case FLOAT -> number(value);
          case TIMESTAMP -> quoted(timestamp(value));
          case LIST -> list(value, "[", "]", JsonBuilder::orNull);
          case MAP -> list(NestedValues.entries(value), "{", "}", JsonBuilder::entry);
          case STRUCT -> struct(value);
          default -> quoted(text(value));
        });
  }

  /** The arguments are names and values in turn. */
  static RexNode object(List<RexNode> arguments) {
    if (arguments.size() % 2 != 0) {
      throw Fault.invalid("a JSON object needs a value for each name");
    }
    List<RexNode> members = new ArrayList<>();
    for (int index = 0; index < arguments.size(); index += 2) {
      members.add(member(arguments.get(index), " : ", arguments.get(index + 1)));
    }
    return marked(enclose("{", members, ", ", "}"));
  }

  static RexNode array(List<RexNode> values) {
    return marked(enclose("[", values.stream().map(JsonBuilder::orNull).toList(), ", ", "]"));
  }

  static RexNode aggregateArray(AggregateUse use) {
    if (use.distinct()) {
      // Texts would sort differently from the values.
      RexNode values = OrderedAggregates.list(use);
      RexNode texts = new Lambdas(use.name(), values).transform(JsonBuilder::orNull);
      return marked(
          enclose("[", List.of(ListValues.joinTexts(texts, Literals.text(", "))), "", "]"));
    }
    return aggregate("[", orNull(use.value()), "]", use);
  }

  static RexNode aggregateObject(AggregateUse use) {
    return aggregate("{ ", member(use.value(), " : ", use.arguments().getLast()), " }", use);
  }

  private static RexNode aggregate(String start, RexNode part, String end, AggregateUse use) {
    RexNode joined = OrderedAggregates.text(use.withArguments(part, Literals.text(", ")));
    return marked(enclose(start, List.of(joined), "", end));
  }

  private static RexNode list(RexNode list, String start, String end, UnaryOperator<RexNode> part) {
    RexNode parts = new Lambdas("to_json", list).transform(part);
    return enclose(start, List.of(ListValues.joinTexts(parts, Literals.text(","))), "", end);
  }

  private static RexNode entry(RexNode entry) {
    return member(NestedValues.field(entry, 0), ":", NestedValues.field(entry, 1));
  }

  private static RexNode struct(RexNode struct) {
    List<RexNode> members = new ArrayList<>();
    for (String name : struct.getType().getFieldNames()) {
      members.add(member(Literals.text(name), ":", NestedValues.field(struct, members.size())));
    }
    return Logic.choose(
        List.of(Logic.test("is_not_null", struct)),
        List.of(enclose("{", members, ",", "}"), Literals.nullOf(Types.TEXT)));
  }

  private static RexNode member(RexNode name, String colon, RexNode value) {
    if (Family.of(name).isNested() || JsonTypes.isJson(name.getType())) {
      throw Fault.invalid("a name in a JSON object can't be a list, a map, a struct or JSON");
    }
    RexNode text = Family.of(name) == Family.TIMESTAMP ? timestamp(name) : text(name);
    RexNode key = JsonValues.call("json_quote_key", Types.TEXT, text);
    return enclose("", List.of(key, orNull(value)), colon, "");
  }

  /** JSON has no number for infinity or NaN, which is greater still. */
  private static RexNode number(RexNode value) {
    RexNode magnitude = ScalarFunctions.call("abs", List.of(value));
    RexNode isFinite = Comparison.LESS.apply(magnitude, Literals.text("Infinity"));
    return Logic.choose(List.of(isFinite), List.of(text(value), quoted(text(value))));
  }

  /** In the form of ISO 8601. */
  private static RexNode timestamp(RexNode value) {
    if (TimeZones.affects(value.getType())) {
      return ZonedCasts.text(value, "JSON");
    }
    RexNode text = replace(text(value), " ", "T");
    return Types.isZoned(value.getType()) ? replace(text, "+00", "+00:00") : text;
  }

  private static RexNode replace(RexNode text, String old, String replacement) {
    return ScalarFunctions.call(
        "replace", List.of(text, Literals.text(old), Literals.text(replacement)));
  }

  private static RexNode orNull(RexNode value) {
    return Logic.coalesce(List.of(text(of(value)), Literals.text("null")));
  }

  private static RexNode quoted(RexNode text) {
    return JsonValues.call("json_quote", Types.TEXT, text);
  }

  private static RexNode text(RexNode value) {
    return Casts.cast(value, Types.TEXT);
  }

  private static RexNode enclose(String start, List<RexNode> parts, String separator, String end) {
    List<RexNode> texts = new ArrayList<>(List.of(Literals.text(start)));
    for (RexNode part : parts) {
      if (texts.size() > 1) {
        texts.add(Literals.text(separator));
      }
      texts.add(part);
    }
    texts.add(Literals.text(end));
    return Strings.concatenate(texts);
  }

  private static RexNode marked(RexNode text) {
    return Expressions.cast(text, JsonTypes.JSON);
  }
}
