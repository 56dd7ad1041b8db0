package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.types.DataType;
import scala.Enumeration;

/** What one of Spark's expressions does about a value that it cannot compute. */
public enum Mode {
  /** It wraps, or gives NULL. */
  LEGACY,
  /** It fails. */
  ANSI,
  /** It gives NULL wherever ANSI fails. */
  TRY;

  /** The engine's option by which a failure gives NULL. */
  static final String ON_ERROR = "on_error";

  public static Mode of(Enumeration.Value evalMode) {
    if (evalMode.equals(EvalMode.TRY())) {
      return TRY;
    }
    return of(evalMode.equals(EvalMode.ANSI()));
  }

  public static Mode of(boolean failOnError) {
    return failOnError ? ANSI : LEGACY;
  }

  /** For the failures that are errors with ANSI off too. */
  Mode failingUnlessTry() {
    return this == TRY ? TRY : ANSI;
  }

  /** Makes the call's failures errors under ANSI, and NULL otherwise. */
  public Call onError(Call call) {
    return call.option(ON_ERROR, this == ANSI ? "ERROR" : "NULL");
  }

  /** The standard's cast, for the pairs of types on which it agrees with Spark's. */
  public Term standardCast(Term value, DataType type) {
    return this == ANSI ? Terms.cast(value, type) : Terms.castOrNull(value, type);
  }
}
