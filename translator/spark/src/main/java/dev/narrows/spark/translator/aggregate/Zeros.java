package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;

/** Spark's handling of -0.0, which equals 0.0 and yet prints differently. */
public final class Zeros {
  private Zeros() {}

  public static boolean areSigned(DataType type) {
    return type instanceof FloatType || type instanceof DoubleType;
  }

  /** Whether the type is a float, or has one inside. */
  static boolean mayBeIn(DataType type) {
    return areSigned(type) || Types.members(type).stream().anyMatch(Zeros::mayBeIn);
  }

  /** Adding zero turns -0.0 into 0.0, and changes nothing else. */
  public static Term unsigned(Term value, Scope scope) {
    DataType type = value.type();
    return areSigned(type)
        ? scope.call(Extension.ARITHMETIC, "add").of(value, of(type)).returning(type)
        : value;
  }

  static Term of(DataType type) {
    return Terms.cast(Literals.of(0), type);
  }
}
