package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Term;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.MakeDecimal;
import org.apache.spark.sql.catalyst.expressions.UnscaledValue;
import org.apache.spark.sql.catalyst.expressions.WindowExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/**
 * Spark's optimizer sums small decimals as integers, and makes a decimal of the total. The engine
 * does as much by itself, and can do more with a sum whose bounds it knows from its type.
 */
public final class DecimalSums {
  private DecimalSums() {}

  /**
   * The sum of decimals for which the expression stands, if it is such a rewrite, or else itself.
   */
  public static Expression restored(Expression expression) {
    return expression instanceof MakeDecimal total
        ? ofDecimals(total.child())
            .filter(sum -> sum.dataType().equals(total.dataType()))
            .orElse(total)
        : expression;
  }

  /** The sum of the decimals' digits, which are read from the total and not from each row. */
  static Term ofDigits(Term decimals, AggregateCall call) {
    DataType type =
        DataTypes.createDecimalType(
            Decimal.MAX_LONG_DIGITS(), ((DecimalType) decimals.type()).scale());
    return call.scope()
        .call(Extension.SPARK_NUMBER, "spark_unscaled")
        .of(call.measure(Extension.ARITHMETIC_DECIMAL, "sum", type, decimals))
        .returning(DataTypes.LongType);
  }

  private static Optional<Expression> ofDecimals(Expression expression) {
    List<Expression> children = Scala.list(expression.children());
    Optional<Expression> first = Optional.empty();
    if (expression instanceof Sum sum && sum.child() instanceof UnscaledValue digits) {
      first = Optional.of(digits.child());
    } else if (expression instanceof AggregateExpression
        || expression instanceof WindowExpression) {
      first = ofDecimals(children.get(0));
    }
    return first.map(
        child -> {
          children.set(0, child);
          return expression.withNewChildren(Scala.seq(children));
        });
  }
}
