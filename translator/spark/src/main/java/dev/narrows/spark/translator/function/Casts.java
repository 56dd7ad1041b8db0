package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Quirk;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.CheckOverflowInTableInsert;
import org.apache.spark.sql.catalyst.expressions.ToPrettyString;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.AnsiIntervalType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;

/** Spark's casts. The standard's cast serves for each pair of types on which the two agree. */
public final class Casts {
  /** The version from which Java prints the fewest digits that stand for a float. */
  private static final int SHORTEST_DIGITS_SINCE = 19;

  /** With no more places than these, a decimal is never written in scientific notation. */
  private static final int PLAIN_PLACES = 6;

  private Casts() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Cast.class, Casts::cast)
        .add(ToPrettyString.class, Casts::show)
        .add(CheckOverflowInTableInsert.class, (check, scope) -> scope.term(check.child()));
  }

  /** The cast of a NULL is NULL, also where the rules are pretty. */
  public static Term cast(Term value, DataType to, CastRules rules, Scope scope) {
    DataType from = value.type();
    Types.toProto(to);
    if (from.equals(to) || (from instanceof StringType && to instanceof StringType)) {
      return value.as(to);
    }
    if (from instanceof NullType) {
      return nullAfter(value, to);
    }
    if (isNested(from) || isNested(to)) {
      return NestedCasts.cast(value, to, rules, scope);
    }
    if (isTime(from) || isTime(to)) {
      return TimeCasts.cast(value, to, rules, scope);
    }
    if (to instanceof StringType) {
      return toText(value, to, rules, scope);
    }
    if (to instanceof BinaryType) {
      return from instanceof StringType
          ? scope.call(Extension.NARROWS, "decode").enumeration("UTF8").of(value).returning(to)
          : sparkCast(value, scope).returning(to);
    }
    return toNumber(value, to, rules.mode(), scope);
  }

  /** Tells a function which digits this Java, and so Spark, prints for a float. */
  public static Call withFloatDigits(Call call) {
    boolean shortest = Runtime.version().feature() >= SHORTEST_DIGITS_SINCE;
    return call.option("float_digits", shortest ? "SHORTEST" : "JAVA_17");
  }

  static Unsupported unsupported(DataType from, DataType to) {
    return Unsupported.of("A cast from " + kind(from) + " to " + kind(to));
  }

  /** A NULL of the type, for which the boolean is still computed, since that may fail. */
  static Term nullAfter(Term value, DataType type) {
    Term missing = Literals.nullOf(type);
    return value.proto().hasLiteral() ? missing : Terms.choose(value, missing, missing);
  }

  static boolean isFloat(DataType type) {
    return type instanceof FloatType || type instanceof DoubleType;
  }

  private static Term cast(Cast cast, Scope scope) {
    CastRules rules =
        new CastRules(Mode.of(cast.evalMode()), Scala.optional(cast.timeZoneId()), false);
    return cast(scope.term(cast.child()), cast.dataType(), rules, scope);
  }

  private static Term show(ToPrettyString show, Scope scope) {
    CastRules rules = new CastRules(Mode.ANSI, Scala.optional(show.timeZoneId()), true);
    return scope.coalesce(
        cast(scope.term(show.child()), show.dataType(), rules, scope), Literals.of("NULL"));
  }

  /** Booleans count as numbers here. */
  private static Term toNumber(Term value, DataType to, Mode mode, Scope scope) {
    DataType from = value.type();
    boolean narrows = to.defaultSize() < from.defaultSize();
    if (to instanceof IntegralType) {
      boolean isStandard =
          from instanceof BooleanType
              || (from instanceof IntegralType && !(narrows && mode == Mode.LEGACY));
      return isStandard
          ? mode.standardCast(value, to)
          : mode.onError(sparkCast(value, scope))
              .option("rules", mode == Mode.LEGACY ? "LEGACY" : "ANSI")
              .returning(to);
    }
    if (from instanceof StringType) {
      Term number = mode.onError(sparkCast(value, scope)).returning(to);
      return to instanceof DecimalType && Quirk.ZERO_WITH_LARGE_EXPONENT_IS_NO_DECIMAL.isPresent()
          ? failingOnRaisedZero(number, value, scope)
          : number;
    }
    if (isFloat(from) && to instanceof DecimalType) {
      return withFloatDigits(mode.onError(sparkCast(value, scope))).returning(to);
    }
    if (from instanceof DoubleType && to instanceof FloatType) {
      return sparkCast(value, scope).returning(to);
    }
    return mode.standardCast(value, to);
  }

  /** Leaves a zero with an exponent of 10 or more to Spark. Only zeros are searched for one. */
  private static Term failingOnRaisedZero(Term number, Term text, Scope scope) {
    Term zero = Terms.cast(Literals.of(0), number.type());
    Term isRaised =
        RegexFunctions.call("spark_rlike", scope)
            .of(text, Literals.of("[eE]\\+?[^-+][^ ]"))
            .returning(DataTypes.BooleanType);
    Term failure =
        scope
            .call(Extension.SPARK_NUMBER, "spark_raise_error")
            .of(text)
            .returning(DataTypes.BooleanType);
    Term checked = Terms.choose(isRaised, nullAfter(failure, number.type()), zero);
    return Terms.choose(scope.test("equal", number, zero), checked, number);
  }

  private static Term toText(Term value, DataType to, CastRules rules, Scope scope) {
    DataType from = value.type();
    if (isFloat(from)) {
      return withFloatDigits(sparkCast(value, scope)).returning(to);
    }
    if (from instanceof BinaryType && rules.pretty()) {
      Unsupported.when(
          SQLConf.get().contains("spark.sql.binaryOutputStyle"),
          "Showing a binary with spark.sql.binaryOutputStyle set");
      return scope.call(Extension.SPARK_NUMBER, "spark_show").of(value).returning(to);
    }
    boolean mayBeScientific =
        from instanceof DecimalType decimal
            && decimal.scale() > PLAIN_PLACES
            && rules.mode() == Mode.LEGACY
            && !rules.pretty();
    return mayBeScientific || from instanceof BinaryType
        ? sparkCast(value, scope).returning(to)
        : Terms.cast(value, to);
  }

  private static Call sparkCast(Term value, Scope scope) {
    return scope.call(Extension.SPARK_NUMBER, "spark_cast").of(value);
  }

  private static boolean isNested(DataType type) {
    return !Types.members(type).isEmpty();
  }

  private static boolean isTime(DataType type) {
    return type instanceof DatetimeType || type instanceof AnsiIntervalType;
  }

  private static String kind(DataType type) {
    return type instanceof DecimalType ? "decimal" : type.typeName();
  }
}
