package dev.narrows.spark.translator.function;

import dev.narrows.extensions.SparkZones;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.TimeZoneAwareExpression;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.TimestampNTZType;

/** Time zones as the engine's functions take them, which is with the rules that this JVM has. */
public final class TimeZones {
  private TimeZones() {}

  /** It takes a while to make, and few queries need it. */
  private static final class Catalog {
    static final Term TERM = Literals.of(SparkZones.catalog(), DataTypes.BinaryType);
  }

  public static Term of(ZoneId zone) {
    return Literals.of(SparkZones.pinWithRules(zone));
  }

  static Term utc() {
    return of(ZoneOffset.UTC);
  }

  /** The zone whose clocks show a value. One without a zone counts as if it were in UTC. */
  static Term showing(DataType type, TimeZoneAwareExpression expression) {
    return of(expression.zoneIdForType(type));
  }

  static Term showing(DataType type, CastRules rules) {
    if (type instanceof TimestampNTZType) {
      return utc();
    }
    String name = rules.timeZoneId().orElseThrow(() -> Unsupported.of("A cast without its zone"));
    return of(DateTimeUtils.getZoneId(name));
  }

  /** The zone that an argument names. */
  static Term named(Expression name, Scope scope) {
    if (!name.foldable()) {
      return scope
          .call(Extension.SPARK_TIME, "spark_pin_zone")
          .of(scope.term(name), catalog())
          .returning(DataTypes.StringType);
    }
    try {
      return Scope.constant(name, "A time zone")
          .map(text -> of(DateTimeUtils.getZoneId(text.toString())))
          .orElseGet(() -> Literals.nullOf(DataTypes.StringType));
    } catch (DateTimeException unknown) {
      throw Unsupported.of("A time zone that does not exist");
    }
  }

  /** For the functions that find names of zones in their rows. */
  static Term catalog() {
    return Catalog.TERM;
  }
}
