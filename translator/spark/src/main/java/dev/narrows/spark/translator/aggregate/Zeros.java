package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/** Spark's handling of -0.0, which equals 0.0 and yet prints differently. */
public final class Zeros {
  private Zeros() {}

  /** Adding zero turns -0.0 into 0.0, and changes nothing else. */
  public static Term unsigned(Term value, Scope scope) {
    DataType type = value.type();
    return areSigned(type)
        ? scope.call(Extension.ARITHMETIC, "add").of(value, of(type)).returning(type)
        : value;
  }

  /** The same for a value of any type, with all the floats inside it. */
  public static Term unsignedWithin(Term value, Scope scope) {
    return areWithin(value.type())
        ? Nested.mapMembers(value, (member, index) -> unsignedWithin(member, scope), scope)
            .as(value.type())
        : unsigned(value, scope);
  }

  static boolean areSigned(DataType type) {
    return type instanceof FloatType || type instanceof DoubleType;
  }

  /** Whether a nested type has floats inside. */
  public static boolean areWithin(DataType type) {
    return Types.members(type).stream().anyMatch(member -> areSigned(member) || areWithin(member));
  }

  static Term isZero(Term value, Scope scope) {
    return scope.test("equal", value, of(value.type()));
  }

  static Term isNegative(Term value, AggregateCall call) {
    return call.function("spark_is_negative_zero").of(value).returning(DataTypes.BooleanType);
  }

  /** The result, unless it is a zero whose sign Spark would take from the order of a hash table. */
  static Term ofKnownSign(Term result, Term value, AggregateCall call) {
    if (!areSigned(value.type())) {
      return result;
    }
    Scope scope = call.scope();
    Term hasNegative =
        call.withDistinct(false)
            .measure(Extension.BOOLEAN, "bool_or", DataTypes.BooleanType, isNegative(value, call));
    return call.unless(scope.and(List.of(hasNegative, isZero(result, scope))), result);
  }

  private static Term of(DataType type) {
    return type instanceof FloatType ? Literals.of(0f, type) : Literals.of(0d);
  }
}
