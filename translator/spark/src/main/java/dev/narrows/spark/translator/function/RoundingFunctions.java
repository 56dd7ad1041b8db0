package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BRound;
import org.apache.spark.sql.catalyst.expressions.Ceil;
import org.apache.spark.sql.catalyst.expressions.Floor;
import org.apache.spark.sql.catalyst.expressions.Rint;
import org.apache.spark.sql.catalyst.expressions.Round;
import org.apache.spark.sql.catalyst.expressions.RoundBase;
import org.apache.spark.sql.catalyst.expressions.RoundCeil;
import org.apache.spark.sql.catalyst.expressions.RoundFloor;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;

/** Rounding to whole numbers, or to some places, which are constant and may be negative. */
final class RoundingFunctions {
  /** No number has a digit further from the point, and far beyond it Spark's arithmetic fails. */
  private static final int MAX_PLACES = 400;

  private RoundingFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Round.class, toPlaces("TIE_AWAY_FROM_ZERO"))
        .add(BRound.class, toPlaces("TIE_TO_EVEN"))
        .add(RoundCeil.class, toPlaces("CEILING"))
        .add(RoundFloor.class, toPlaces("FLOOR"))
        .add(Ceil.class, toWhole("ceil"))
        .add(Floor.class, toWhole("floor"))
        .add(
            Rint.class,
            (rint, scope) ->
                scope
                    .call(Extension.ROUNDING, "round")
                    .option("rounding", "TIE_TO_EVEN")
                    .of(scope.term(rint.child()), Literals.of(0))
                    .returning(rint.dataType()));
  }

  private static ExpressionTable.Translation<RoundBase> toPlaces(String rounding) {
    return (round, scope) -> {
      DataType type = round.dataType();
      Optional<Object> constant = Scope.constant(round.right(), "A scale");
      if (constant.isEmpty()) {
        return Literals.nullOf(type);
      }
      int places = (Integer) constant.get();
      Unsupported.when(Math.abs((long) places) > MAX_PLACES, "Rounding to more than 400 places");
      Term value = scope.term(round.left());
      if (type instanceof IntegralType && places >= 0) {
        return value;
      }
      return call(round, scope)
          .option("rounding", rounding)
          .of(value, Literals.of(places))
          .returning(type);
    };
  }

  private static Call call(RoundBase round, Scope scope) {
    if (round.dataType() instanceof DecimalType) {
      return scope.call(Extension.ROUNDING_DECIMAL, "round");
    }
    if (round.dataType() instanceof IntegralType) {
      return scope
          .call(Extension.ROUNDING, "round")
          .option("overflow", round.ansiEnabled() ? "ERROR" : "SILENT");
    }
    return Casts.withFloatDigits(scope.call(Extension.SPARK_NUMBER, "spark_round"));
  }

  /** That of a double is a long, which saturates in every mode. */
  private static ExpressionTable.Translation<UnaryExpression> toWhole(String name) {
    return (whole, scope) -> {
      Term value = scope.term(whole.child());
      if (value.type().equals(whole.dataType())) {
        return value;
      }
      if (value.type() instanceof DecimalType) {
        return scope.call(Extension.ROUNDING_DECIMAL, name).of(value).returning(whole.dataType());
      }
      Term rounded = scope.call(Extension.ROUNDING, name).of(value).returning(value.type());
      return Casts.cast(rounded, whole.dataType(), CastRules.of(Mode.LEGACY), scope);
    };
  }
}
