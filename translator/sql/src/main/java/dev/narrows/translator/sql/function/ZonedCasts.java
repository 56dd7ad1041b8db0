package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.Types;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Makes casts in the session's zone. A plan's casts are in UTC, so the value is first brought to a
 * form whose cast is the same in every zone.
 */
final class ZonedCasts {
  private ZonedCasts() {}

  static RexNode cast(RexNode value, RelDataType type) {
    if (!needsZone(value.getType(), type)) {
      return Expressions.cast(value, type);
    }
    RexNode source = prepared(value, type);
    // The cast of a nested value also names its fields.
    boolean isDone = Types.same(source.getType(), type) && !Family.of(type).isNested();
    return isDone ? source : Expressions.cast(source, type);
  }

  static RexNode tryCast(RexNode value, RelDataType type) {
    return Expressions.tryCast(prepared(value, type), type);
  }

  /**
   * An instant with its offset, in the form that PostgreSQL has for {@code SQL} or {@code JSON}.
   */
  static RexNode text(RexNode instant, String form) {
    return Extension.NARROWS
        .function("timestamp_text")
        .withEnumArguments(form)
        .call(Types.TEXT, instant, TimeZones.sessionName());
  }

  private static boolean needsZone(RelDataType from, RelDataType to) {
    if (TimeZones.isUtc()) {
      return false;
    }
    if (!Family.of(from).isNested()) {
      return Types.isZoned(from) != Types.isZoned(to);
    }
    List<RelDataType> parts = NestedTypes.partsOf(from);
    return IntStream.range(0, parts.size())
        .anyMatch(index -> needsZone(parts.get(index), targetOf(index, to)));
  }

  /**
   * A struct that a plan builds has no names of fields, which its text shows. So it is passed
   * through a list, which has the names of its first element: a plain cast of the original.
   */
  private static RexNode prepared(RexNode value, RelDataType type) {
    RexNode rebuilt = withZoneApplied(value, type);
    if (rebuilt.equals(value) || NestedTypes.fieldNamesIn(value.getType()).isEmpty()) {
      return rebuilt;
    }
    RexNode model = Expressions.cast(value, rebuilt.getType());
    return NestedValues.subscript(NestedValues.list(List.of(model, rebuilt)), Literals.integer(2));
  }

  private static RexNode withZoneApplied(RexNode value, RelDataType type) {
    if (!needsZone(value.getType(), type)) {
      return value;
    }
    RexNode zone = TimeZones.sessionName();
    return switch (Family.of(value)) {
      case TEXT -> Extension.NARROWS.function("with_offset").call(Types.TEXT, value, zone);
      case DATE -> TimeZones.across(Coercion.convert(value, Types.TIMESTAMP), zone);
      case TIMESTAMP ->
          Family.of(type) == Family.TEXT ? text(value, "SQL") : TimeZones.across(value, zone);
      case LIST ->
          new Lambdas("a cast", value)
              .transform(element -> withZoneApplied(element, targetOf(0, type)));
      case MAP -> inEntries(value, type);
      case STRUCT -> evaluatedOnce(value, struct -> inFieldsUnlessNull(struct, type));
      default -> value;
    };
  }

  private static RexNode inEntries(RexNode map, RelDataType type) {
    RexNode entries =
        new Lambdas("a cast", NestedValues.entries(map)).transform(entry -> inFields(entry, type));
    List<RelDataType> parts =
        NestedTypes.partsOf(NestedTypes.partsOf(entries.getType()).getFirst());
    return Extension.NARROWS
        .function("map_from_entries")
        .call(NestedTypes.withParts(map.getType(), parts), entries);
  }

  private static RexNode inFieldsUnlessNull(RexNode struct, RelDataType type) {
    RexNode rebuilt = inFields(struct, type);
    return Expressions.choice(
        List.of(Logic.test("is_not_null", struct)),
        List.of(rebuilt, Literals.nullOf(rebuilt.getType())));
  }

  private static RexNode inFields(RexNode struct, RelDataType type) {
    List<String> names = struct.getType().getFieldNames();
    return NestedValues.struct(
        names,
        IntStream.range(0, names.size())
            .mapToObj(
                index -> withZoneApplied(NestedValues.field(struct, index), targetOf(index, type)))
            .toList());
  }

  /** A lambda's parameter is the only way that a plan has to name a value. */
  private static RexNode evaluatedOnce(RexNode value, UnaryOperator<RexNode> use) {
    if (value instanceof RexInputRef
        || Expressions.operationOf(value) instanceof Operation.Parameter) {
      return use.apply(value);
    }
    RexNode results = new Lambdas("a cast", NestedValues.list(List.of(value))).transform(use);
    return NestedValues.subscript(results, Literals.integer(1));
  }

  /** The parts of a value that is cast to text all become text. */
  private static RelDataType targetOf(int part, RelDataType type) {
    return Family.of(type).isNested() ? NestedTypes.partsOf(type).get(part) : type;
  }
}
