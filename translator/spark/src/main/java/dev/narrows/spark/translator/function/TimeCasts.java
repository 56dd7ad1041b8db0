package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import org.apache.spark.sql.types.DataType;

/** Casts from or to a date, a timestamp or an interval. */
final class TimeCasts {
  private TimeCasts() {}

  static Term cast(Term value, DataType to, CastRules rules, Scope scope) {
    throw Casts.unsupported(value.type(), to);
  }
}
