package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Lambda;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A comparator of array_sort that is a sort by a key. Such a comparator does nothing with its two
 * elements but compare their keys and test them for NULL, so trying it on a few integers in their
 * place shows all that it can do. The default comparator is one, whatever Spark has made of it.
 *
 * @param key an expression of the variable
 * @param ordersNulls whether it gives NULL keys one place. If not, the direction's is arbitrary
 */
record KeyComparator(
    NamedLambdaVariable variable, Expression key, String direction, boolean ordersNulls) {
  private static final String OTHER = "array_sort with a comparator that does not compare one key";
  private static final int NO_ANSWER = 2;

  static KeyComparator of(Expression function) {
    List<NamedExpression> variables = Lambda.variablesOf(function);
    NamedLambdaVariable left = (NamedLambdaVariable) variables.get(0);
    NamedLambdaVariable right = (NamedLambdaVariable) variables.get(1);
    Expression body = Lambda.bodyOf(function);
    Expression key = keyIn(body, left, right).orElseThrow(() -> Unsupported.of(OTHER));
    Trials trials = new Trials(body, key, replace(key, left, right));

    int ascending = trials.sign(1, 0);
    Unsupported.when(
        Math.abs(ascending) != 1 || trials.sign(0, 1) != -ascending || trials.sign(0, 0) != 0,
        OTHER);
    int nullsLast = trials.sign(null, 0);
    boolean ordersNulls =
        Math.abs(nullsLast) == 1
            && trials.sign(0, null) == -nullsLast
            && trials.sign(null, null) == 0;
    String direction =
        (ascending > 0 ? "ASC" : "DESC") + (nullsLast > 0 ? "_NULLS_LAST" : "_NULLS_FIRST");
    return new KeyComparator(left, key, direction, ordersNulls);
  }

  /** Runs a comparator with integers for its keys. */
  private record Trials(Expression body, Expression leftKey, Expression rightKey) {
    int sign(@Nullable Integer left, @Nullable Integer right) {
      return Scope.constant(with(body, left, right), "A comparator of array_sort with a part")
          .map(result -> Integer.signum((Integer) result))
          .orElse(NO_ANSWER);
    }

    private Expression with(Expression part, @Nullable Integer left, @Nullable Integer right) {
      List<Expression> operands = Scala.list(part.children());
      boolean testsKeys =
          (part instanceof BinaryComparison || part instanceof IsNull || part instanceof IsNotNull)
              && operands.stream()
                  .allMatch(each -> each.semanticEquals(leftKey) || each.semanticEquals(rightKey));
      if (testsKeys) {
        return part.mapChildren(
            key ->
                Literal.create(key.semanticEquals(leftKey) ? left : right, DataTypes.IntegerType));
      }
      Unsupported.when(part instanceof NamedLambdaVariable, OTHER);
      return part.mapChildren(child -> with(child, left, right));
    }
  }

  /** The first thing that is compared and that reads only the left element. */
  private static Optional<Expression> keyIn(
      Expression part, NamedLambdaVariable left, NamedLambdaVariable right) {
    for (Expression child : Scala.<Expression>list(part.children())) {
      Optional<Expression> key =
          part instanceof BinaryComparison && reads(child, left) && !reads(child, right)
              ? Optional.of(child)
              : keyIn(child, left, right);
      if (key.isPresent()) {
        return key;
      }
    }
    return Optional.empty();
  }

  private static boolean reads(Expression part, NamedLambdaVariable variable) {
    return is(part, variable)
        || Scala.<Expression>list(part.children()).stream()
            .anyMatch(child -> reads(child, variable));
  }

  private static Expression replace(Expression part, NamedLambdaVariable old, Expression other) {
    return is(part, old) ? other : part.mapChildren(child -> replace(child, old, other));
  }

  private static boolean is(Expression part, NamedLambdaVariable variable) {
    return part instanceof NamedLambdaVariable found && found.exprId().equals(variable.exprId());
  }
}
