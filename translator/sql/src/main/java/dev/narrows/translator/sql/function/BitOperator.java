package dev.narrows.translator.sql.function;

import static dev.narrows.translator.sql.algebra.Types.BIGINT;
import static dev.narrows.translator.sql.algebra.Types.INTEGER;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** The operators on the bits of integers. */
public enum BitOperator {
  AND("&", "bitwise_and"),
  OR("|", "bitwise_or"),
  XOR("#", "bitwise_xor"),
  SHIFT_LEFT("<<", "shift_left"),
  SHIFT_RIGHT(">>", "shift_right");

  private final String symbol;
  private final String function;

  BitOperator(String symbol, String function) {
    this.symbol = symbol;
    this.function = function;
  }

  public static BitOperator of(String symbol) {
    return Stream.of(values())
        .filter(operator -> operator.symbol.equals(symbol))
        .findFirst()
        .orElseThrow(() -> Fault.invalid("there is no operator " + symbol + " between two values"));
  }

  public RexNode apply(RexNode left, RexNode right) {
    SubstraitFunction substrait = Extension.ARITHMETIC.function(function);
    if (this == SHIFT_LEFT || this == SHIFT_RIGHT) {
      RexNode base = atLeastInteger(left, symbol);
      return substrait.call(base.getType(), base, Coercion.require(right, INTEGER, symbol));
    }
    List<RexNode> operands =
        Coercion.unify(List.of(integer(left, symbol), integer(right, symbol)), symbol);
    return substrait.call(operands.getFirst().getType(), operands);
  }

  public static RexNode not(RexNode value) {
    RexNode operand = integer(value, "~");
    return Extension.ARITHMETIC.function("bitwise_not").call(operand.getType(), operand);
  }

  static RexNode count(RexNode value) {
    return Extension.NARROWS.function("bit_count").call(INTEGER, integer(value, "bit_count"));
  }

  /** A bigint as it is, and any other integer as an integer. */
  static RexNode atLeastInteger(RexNode value, String user) {
    return Coercion.require(value, Types.isBigint(value.getType()) ? BIGINT : INTEGER, user);
  }

  private static RexNode integer(RexNode value, String user) {
    return Family.of(value) == Family.INTEGER ? value : Coercion.require(value, INTEGER, user);
  }
}
