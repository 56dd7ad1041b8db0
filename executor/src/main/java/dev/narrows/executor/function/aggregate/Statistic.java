package dev.narrows.executor.function.aggregate;

import static dev.narrows.executor.function.aggregate.Moments.COUNT;
import static dev.narrows.executor.function.aggregate.Moments.FIRST;
import static dev.narrows.executor.function.aggregate.Moments.SECOND;
import static dev.narrows.executor.function.aggregate.Moments.mean;
import static dev.narrows.executor.function.aggregate.Moments.products;
import static dev.narrows.executor.function.aggregate.Moments.squares;

import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.nested.NestedFunction;
import dev.narrows.executor.function.nested.Nulls;
import dev.narrows.executor.function.number.FloatRounding;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.VectorBuffer;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * What is computed from {@link Moments}, under SQL's names. In a regression the first variable is y
 * and the second is x.
 */
public enum Statistic {
  VAR_POP,
  VAR_SAMP,
  STDDEV_POP,
  STDDEV_SAMP,
  /** The sum of the squared deviations. */
  SQUARES,
  COVAR_POP,
  COVAR_SAMP,
  CORR,
  REGR_AVGX,
  REGR_AVGY,
  REGR_SXX,
  REGR_SYY,
  REGR_SXY,
  REGR_SLOPE,
  REGR_INTERCEPT,
  REGR_R2;

  /** Enough digits to tell on which side of a double a quotient or a root lies. */
  private static final MathContext PRECISE = new MathContext(800);

  /** The function that makes the moments of one row from two doubles, unless either is NULL. */
  public static BoundFunction pair() {
    return new NestedFunction(
        "pair",
        List.of(Type.DOUBLE, Type.DOUBLE),
        Type.BINARY,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) ->
              Moments.ofEachRow(
                  Arrays.copyOf(arguments, 2, DoubleVector[].class),
                  size,
                  Nulls.ofAny(arguments, size, buffer),
                  buffer);
        });
  }

  public boolean isJoint() {
    return compareTo(COVAR_POP) >= 0;
  }

  /** The function from moments to this statistic. The rounding is that of its last step. */
  public BoundFunction function(Type result, RoundingMode rounding) {
    return new NestedFunction(
        name().toLowerCase(Locale.ROOT) + FloatRounding.suffix(rounding),
        List.of(Type.BINARY),
        result,
        Set.of(),
        memory -> {
          VectorBuffer buffer = new VectorBuffer(memory);
          return (arguments, size) ->
              compute((BytesVector) arguments[0], size, result, rounding, buffer);
        });
  }

  private DoubleVector compute(
      BytesVector states, int size, Type type, RoundingMode rounding, VectorBuffer buffer) {
    Moments moments = isJoint() ? Moments.JOINT : Moments.SINGLE;
    double[] state = new double[moments.width()];
    double[] results = buffer.doubles(size);
    boolean[] nulls = buffer.nulls(size);
    boolean narrow = type.equals(Type.REAL);
    for (int row = 0; row < size; row++) {
      nulls[row] = states.isNull(row);
      if (!nulls[row]) {
        moments.read(states.data(), states.starts()[row], states.lengths()[row], state);
        nulls[row] = !isDefined(state);
        double nearest = of(state);
        if (rounding == RoundingMode.HALF_EVEN || !Double.isFinite(nearest) || nearest == 0) {
          results[row] = narrow ? (float) nearest : nearest;
        } else {
          results[row] = FloatRounding.round(precisely(state), type, rounding);
        }
      }
    }
    return new DoubleVector(results, nulls);
  }

  private boolean isDefined(double[] state) {
    return switch (this) {
      case VAR_SAMP, STDDEV_SAMP, COVAR_SAMP -> state[COUNT] > 1;
      case CORR -> squares(state, FIRST) != 0 && squares(state, SECOND) != 0;
      case REGR_SLOPE, REGR_INTERCEPT, REGR_R2 -> squares(state, SECOND) != 0;
      default -> true;
    };
  }

  private double of(double[] state) {
    return switch (this) {
      case VAR_POP, VAR_SAMP -> squares(state, FIRST) / divisor(state);
      case STDDEV_POP, STDDEV_SAMP -> Math.sqrt(squares(state, FIRST) / divisor(state));
      case COVAR_POP, COVAR_SAMP -> products(state) / divisor(state);
      case CORR -> correlation(state);
      case REGR_AVGX -> mean(state, 0, SECOND);
      case REGR_AVGY -> mean(state, 0, FIRST);
      case REGR_SXX -> squares(state, SECOND);
      case SQUARES, REGR_SYY -> squares(state, FIRST);
      case REGR_SXY -> products(state);
      case REGR_SLOPE -> products(state) / squares(state, SECOND);
      case REGR_INTERCEPT -> REGR_AVGY.of(state) - REGR_SLOPE.of(state) * REGR_AVGX.of(state);
      case REGR_R2 ->
          squares(state, FIRST) == 0
              ? 1
              : Math.min(1, REGR_SLOPE.of(state) * (products(state) / squares(state, FIRST)));
    };
  }

  /** One root is the more exact, and two stay in range. */
  private static double correlation(double[] state) {
    double both = squares(state, FIRST) * squares(state, SECOND);
    double spread =
        both >= Double.MIN_NORMAL && both <= Double.MAX_VALUE
            ? Math.sqrt(both)
            : Math.sqrt(squares(state, FIRST)) * Math.sqrt(squares(state, SECOND));
    return Math.clamp(products(state) / spread, -1, 1);
  }

  /** Only the standard's functions have a rounding option. */
  private BigDecimal precisely(double[] state) {
    BigDecimal squares = new BigDecimal(squares(state, FIRST));
    if (this == CORR) {
      BigDecimal spread = squares.multiply(new BigDecimal(squares(state, SECOND))).sqrt(PRECISE);
      BigDecimal quotient = new BigDecimal(products(state)).divide(spread, PRECISE);
      return quotient.min(BigDecimal.ONE).max(BigDecimal.ONE.negate());
    }
    BigDecimal variance = squares.divide(new BigDecimal(divisor(state)), PRECISE);
    return this == VAR_POP || this == VAR_SAMP ? variance : variance.sqrt(PRECISE);
  }

  private double divisor(double[] state) {
    return state[COUNT] - (this == VAR_SAMP || this == STDDEV_SAMP || this == COVAR_SAMP ? 1 : 0);
  }
}
