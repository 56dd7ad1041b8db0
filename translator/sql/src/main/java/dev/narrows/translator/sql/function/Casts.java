package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.JsonTypes;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** The conversions that a query asks for with CAST or {@code ::}. */
public final class Casts {
  /** What a decimal without a precision is, unless a number is cast to it. */
  public static final RelDataType ANY_DECIMAL =
      Types.decimal(Types.MAX_PRECISION, Arithmetic.MIN_QUOTIENT_SCALE);

  private Casts() {}

  public static RexNode cast(RexNode value, RelDataType type) {
    if (JsonTypes.isJson(type)) {
      return JsonValues.cast(value, type);
    }
    if (JsonTypes.isJson(value.getType()) && Family.of(type) == Family.TEXT) {
      // The types count as the same, but the text is JSON no longer.
      return Expressions.cast(value, type);
    }
    RexNode source = Coercion.resolve(value, type);
    if (source instanceof RexLiteral literal && literal.isNull()) {
      return Literals.nullOf(type);
    }
    if (!Family.of(type).isNested()) {
      return Coercion.convert(prepare(source, type), type);
    }
    if (NestedCoercion.isConstructor(source) && haveSameShape(source.getType(), type)) {
      return NestedCoercion.convertConstructor(source, type, Casts::cast);
    }
    // Even where the types are the same, this names the fields.
    return ZonedCasts.cast(prepare(source, type), type);
  }

  /** A cast to a time or timestamp whose precision the query leaves open. */
  public static RexNode toDefaultPrecision(RexNode value, RelDataType type) {
    return value instanceof RexLiteral literal && Coercion.isUntyped(literal) && !literal.isNull()
        ? DatetimeLiterals.ofDefaultPrecision(literal, type)
        : cast(value, type);
  }

  /** A cast that gives NULL for a value that it can't convert. */
  public static RexNode tryCast(RexNode value, RelDataType type) {
    if (JsonTypes.isJson(type)) {
      return JsonValues.tryCast(value, type);
    }
    return ZonedCasts.tryCast(prepare(value, type), type);
  }

  /** A cast to a decimal whose precision the query leaves open. */
  public static RexNode toAnyDecimal(RexNode value) {
    RexNode source = Coercion.resolve(value, ANY_DECIMAL);
    return Family.of(source).isExact() ? Coercion.toDecimal(source) : cast(source, ANY_DECIMAL);
  }

  /** Checks that the cast exists, and rounds, since Substrait doesn't say how a cast does. */
  private static RexNode prepare(RexNode value, RelDataType type) {
    Family from = Family.of(value);
    Family to = Family.of(type);
    if (!exists(value.getType(), type)) {
      throw Fault.invalid("can't cast " + Types.name(value.getType()) + " to " + Types.name(type));
    }

    if (from == Family.FLOAT && to == Family.INTEGER) {
      return Rounding.round(value);
    }
    if (from == Family.DECIMAL && to.isExact() && type.getScale() < value.getType().getScale()) {
      return Rounding.round(value, Literals.integer(type.getScale()));
    }
    return value;
  }

  private static boolean haveSameShape(RelDataType from, RelDataType to) {
    return Family.of(from) == Family.of(to)
        && NestedTypes.partsOf(from).size() == NestedTypes.partsOf(to).size();
  }

  private static boolean exists(RelDataType from, RelDataType to) {
    if (!Family.of(to).isNested()) {
      return exists(Family.of(from), Family.of(to));
    }
    if (Family.of(from) == Family.TEXT) {
      throw Fault.unsupported("a cast of text other than a literal to " + Types.name(to));
    }
    NestedCoercion.requireLike(to, from, "a cast");
    List<RelDataType> sources = NestedTypes.partsOf(from);
    List<RelDataType> targets = NestedTypes.partsOf(to);
    return IntStream.range(0, sources.size())
        .allMatch(index -> exists(sources.get(index), targets.get(index)));
  }

  private static boolean exists(Family from, Family to) {
    return from == to
        || from == Family.TEXT
        || to == Family.TEXT
        || switch (from) {
          case INTEGER -> to.isNumber() || to == Family.BOOLEAN;
          case DECIMAL, FLOAT -> to.isNumber();
          case BOOLEAN -> to == Family.INTEGER;
          case DATE -> to == Family.TIMESTAMP;
          case TIMESTAMP -> to == Family.DATE || to == Family.TIME;
          case TIME -> to == Family.INTERVAL;
          case INTERVAL -> to == Family.TIME;
          case UUID -> to == Family.BINARY;
          case BINARY -> to == Family.UUID;
          default -> false;
        };
  }
}
