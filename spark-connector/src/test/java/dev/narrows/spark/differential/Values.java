package dev.narrows.spark.differential;

import dev.narrows.spark.verify.PlainValues;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Compares {@link PlainValues} where a query may round them. */
public final class Values {
  private static final double TOLERANCE = 1e-9;
  private static final double FLOAT_TOLERANCE = 1e-5;

  private Values() {}

  /**
   * Equality but for the last digits of floating-point numbers, which depend on the order of a sum.
   */
  public static boolean areClose(Object left, Object right) {
    if (left instanceof List<?> lefts && right instanceof List<?> rights) {
      return lefts.size() == rights.size()
          && IntStream.range(0, lefts.size())
              .allMatch(index -> areClose(lefts.get(index), rights.get(index)));
    }
    if ((left instanceof Double || left instanceof Float) && right instanceof Number number) {
      double first = ((Number) left).doubleValue();
      double difference = Math.abs(first - number.doubleValue());
      double tolerance = left instanceof Float ? FLOAT_TOLERANCE : TOLERANCE;
      return left.equals(right)
          || (difference > 0
              && Double.isFinite(first)
              && difference <= tolerance * Math.max(Math.abs(first), 1e-3));
    }
    return Objects.equals(left, right);
  }
}
