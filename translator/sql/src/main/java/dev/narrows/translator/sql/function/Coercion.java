package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.JsonTypes;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * The conversions that happen without a CAST. As in PostgreSQL, a quoted literal or a bare NULL is
 * <em>untyped</em>: it takes the type that its context wants, and is text only by default.
 */
public final class Coercion {
  private Coercion() {}

  public static boolean isUntyped(RexNode value) {
    return value instanceof RexLiteral && Family.of(value) == Family.TEXT;
  }

  /** Reads an untyped value as one of a type's family, with all its digits. Leaves others alone. */
  static RexNode resolve(RexNode value, RelDataType like) {
    if (!(value instanceof RexLiteral literal) || !isUntyped(literal)) {
      return value;
    }
    Placeholders.noteWanted(literal, like);
    if (JsonTypes.isJson(like) && !literal.isNull()) {
      return JsonValues.cast(literal, like);
    }
    return literal.isNull()
        ? Literals.nullOf(like)
        : LiteralText.parse(Literals.textOf(literal), like);
  }

  /** Converts a value to a type that is known to suit it. */
  public static RexNode convert(RexNode value, RelDataType type) {
    if (NestedCoercion.isConstructor(value) && Family.of(type).isNested()) {
      return NestedCoercion.convertConstructor(value, type, Coercion::convert);
    }
    RexNode resolved = resolve(DatetimeLiterals.withAllDigits(value, type), type);
    if (Types.same(resolved.getType(), type)) {
      return resolved;
    }
    RexNode retyped =
        resolved instanceof RexLiteral literal ? LiteralTypes.retype(literal, type) : null;
    return retyped != null ? retyped : ZonedCasts.cast(resolved, type);
  }

  /** Gives a stored value the type that expressions work with, which has no length. */
  public static RexNode ofStored(RexNode value) {
    return switch (Family.of(value)) {
      case TEXT -> convert(value, Types.TEXT);
      case BINARY -> convert(value, Types.BINARY);
      default -> value;
    };
  }

  /** Converts the argument of a function or clause, which {@code user} names, to its parameter. */
  public static RexNode require(RexNode value, RelDataType type, String user) {
    Family given = Family.of(value);
    Family wanted = Family.of(type);
    if (given != wanted && !isUntyped(value) && !(wanted == Family.FLOAT && given.isNumber())) {
      throw Fault.invalid(
          user + " needs " + Types.name(type) + ", not " + Types.name(value.getType()));
    }
    return convert(value, type);
  }

  static RexNode requireNumber(RexNode value, String user) {
    RexNode number = resolve(value, Types.DOUBLE);
    if (!Family.of(number).isNumber()) {
      throw Fault.invalid(user + " needs a number, not " + Types.name(value.getType()));
    }
    return number;
  }

  /** Converts values to the narrowest type that suits them all. */
  public static List<RexNode> unify(List<RexNode> values, String user) {
    List<RexNode> resolved = anyNested(values) ? values : resolveAll(values, user);
    return convertAll(resolved, unifiedType(resolved, user));
  }

  static RelDataType unifiedType(List<RexNode> values, String user) {
    return anyNested(values)
        ? NestedCoercion.commonType(typedAmong(values), user)
        : commonType(resolveAll(values, user), user);
  }

  /**
   * Converts values that are to be compared. Unlike {@link #unify}, it fits literals to the other
   * values where nothing is lost, so that a column is compared as it is stored.
   */
  public static List<RexNode> unifyForComparison(List<RexNode> values, String user) {
    if (anyNested(values)) {
      return unify(values, user);
    }
    List<RexNode> resolved = withoutMidnights(resolveAll(values, user));
    List<RexNode> variables =
        resolved.stream().filter(value -> !(value instanceof RexLiteral)).toList();
    if (variables.isEmpty()) {
      return unify(resolved, user);
    }
    RelDataType type = commonType(variables, user);
    if (!ZonedLiterals.keepOrderAs(type, resolved)) {
      return unify(resolved, user);
    }
    List<RexNode> fitted = new ArrayList<>();
    for (RexNode value : resolved) {
      RexNode retyped =
          value instanceof RexLiteral literal ? LiteralTypes.retype(literal, type) : value;
      if (retyped == null) {
        return unify(resolved, user);
      }
      fitted.add(retyped);
    }
    return convertAll(fitted, type);
  }

  /** For a result that has fractions in PostgreSQL. Only an integer is changed. */
  static RexNode toNumeric(RexNode number) {
    return Family.of(number) == Family.INTEGER ? convert(number, Types.WHOLE_NUMERIC) : number;
  }

  /** An exact number as a decimal. */
  static RexNode toDecimal(RexNode value) {
    return convert(value, decimalType(value));
  }

  /** A date that was widened to a timestamp compares as the date does. */
  private static List<RexNode> withoutMidnights(List<RexNode> values) {
    return values.stream()
        .map(
            value -> {
              RexNode source =
                  value.isA(SqlKind.CAST) ? Expressions.operandsOf(value).getFirst() : value;
              return Family.of(value) == Family.TIMESTAMP && Family.of(source) == Family.DATE
                  ? source
                  : value;
            })
        .toList();
  }

  private static boolean anyNested(List<RexNode> values) {
    return values.stream().anyMatch(value -> Family.of(value).isNested());
  }

  private static List<RexNode> typedAmong(List<RexNode> values) {
    return values.stream().filter(value -> !isUntyped(value)).toList();
  }

  private static List<RexNode> resolveAll(List<RexNode> values, String user) {
    List<RexNode> typed = typedAmong(values);
    if (typed.isEmpty() || typed.size() == values.size()) {
      return values;
    }
    RelDataType like = commonType(typed, user);
    return values.stream().map(value -> resolve(value, like)).toList();
  }

  private static List<RexNode> convertAll(List<RexNode> values, RelDataType type) {
    return values.stream().map(value -> convert(value, type)).toList();
  }

  private static RelDataType commonType(List<RexNode> values, String user) {
    boolean hasDecimal = values.stream().anyMatch(value -> Family.of(value) == Family.DECIMAL);
    return values.stream()
        .map(
            value ->
                hasDecimal && Family.of(value) == Family.INTEGER
                    ? decimalType(value)
                    : value.getType())
        .reduce((left, right) -> wider(left, right, user))
        .orElseThrow();
  }

  private static RelDataType wider(RelDataType left, RelDataType right, String user) {
    if (Types.same(left, right)) {
      return left;
    }
    Family first = Family.of(left);
    Family second = Family.of(right);
    if (first.isNumber()
        && second.isNumber()
        && (first == Family.FLOAT || second == Family.FLOAT)) {
      boolean staysMean =
          first != second && Types.same(first == Family.FLOAT ? left : right, Types.MEAN);
      return staysMean ? Types.MEAN : Types.DOUBLE;
    }
    if (first.hasDate() && second.hasDate()) {
      return Types.timestamp(
          Math.max(left.getPrecision(), right.getPrecision()),
          Types.isZoned(left) || Types.isZoned(right));
    }
    // Tables have their UUIDs as text.
    if (EnumSet.of(first, second).equals(EnumSet.of(Family.TEXT, Family.UUID))) {
      return Types.UUID;
    }
    if (first != second) {
      throw Fault.invalid(
          user + " can't combine " + Types.name(left) + " with " + Types.name(right));
    }
    if (Types.isWholeNumeric(left) || Types.isWholeNumeric(right)) {
      return Types.WHOLE_NUMERIC;
    }
    return switch (first) {
      case DECIMAL ->
          Types.decimalWithRoom(
              Math.max(Types.wholeDigits(left), Types.wholeDigits(right)),
              Math.max(left.getScale(), right.getScale()));
      case INTERVAL -> left.getScale() >= right.getScale() ? left : right;
      default -> left.getPrecision() >= right.getPrecision() ? left : right;
    };
  }

  private static RelDataType decimalType(RexNode exact) {
    if (Family.of(exact) == Family.DECIMAL) {
      return exact.getType();
    }
    return exact instanceof RexLiteral literal && !literal.isNull()
        ? Types.decimal(Literals.numberOf(literal).precision(), 0)
        : Types.decimal(exact.getType().getPrecision(), 0);
  }
}
