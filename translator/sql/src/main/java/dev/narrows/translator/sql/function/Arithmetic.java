package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** The arithmetic operators on numbers. They fail on overflow and on division by zero. */
public enum Arithmetic {
  ADD("+"),
  SUBTRACT("-"),
  MULTIPLY("*"),
  DIVIDE("/"),
  MODULUS("%");

  static final int MIN_QUOTIENT_SCALE = 12;
  private static final int MAX_QUOTIENT_SCALE = 16;

  private final String symbol;

  Arithmetic(String symbol) {
    this.symbol = symbol;
  }

  public RexNode apply(RexNode left, RexNode right) {
    if (DatetimeArithmetic.handles(left) || DatetimeArithmetic.handles(right)) {
      return DatetimeArithmetic.apply(this, left, right);
    }
    RexNode first =
        Coercion.resolve(left, Coercion.isUntyped(right) ? Types.INTEGER : right.getType());
    RexNode second = Coercion.resolve(right, first.getType());
    Family one = Family.of(first);
    Family other = Family.of(second);
    if (!one.isNumber() || !other.isNumber()) {
      throw undefinedFor(left, right);
    }
    if (one.isExact() && other.isExact() && (one == Family.DECIMAL || other == Family.DECIMAL)) {
      return onDecimals(Coercion.toDecimal(first), Coercion.toDecimal(second));
    }
    List<RexNode> operands = Coercion.unify(List.of(first, second), symbol);
    RelDataType type = operands.getFirst().getType();
    return function(operands).call(type, operands);
  }

  public static RexNode negate(RexNode value) {
    if (Family.of(value).isInterval()) {
      return MULTIPLY.apply(Literals.integer(-1), value);
    }
    RexNode number = Coercion.requireNumber(value, "-");
    SubstraitFunction negate =
        switch (Family.of(number)) {
          case DECIMAL -> Extension.NARROWS.function("negate");
          case INTEGER -> Extension.ARITHMETIC.function("negate").failingOnOverflow();
          default -> Extension.ARITHMETIC.function("negate");
        };
    return negate.call(number.getType(), number);
  }

  /** Text is left as it is, as in SQLite, though PostgreSQL rejects it. */
  public static RexNode identity(RexNode value) {
    Family family = Family.of(value);
    return family.isInterval() || (family == Family.TEXT && !Coercion.isUntyped(value))
        ? value
        : Coercion.requireNumber(value, "+");
  }

  static RexNode absolute(RexNode value) {
    RexNode number = Coercion.requireNumber(value, "abs");
    SubstraitFunction absolute =
        switch (Family.of(number)) {
          case DECIMAL -> Extension.ARITHMETIC_DECIMAL.function("abs");
          case INTEGER -> Extension.ARITHMETIC.function("abs").failingOnOverflow();
          default -> Extension.ARITHMETIC.function("abs");
        };
    return absolute.call(number.getType(), number);
  }

  static RexNode sign(RexNode value) {
    RexNode number = Coercion.requireNumber(value, "sign");
    if (Family.of(number) == Family.DECIMAL) {
      return Extension.NARROWS.function("sign").call(Types.decimal(1, 0), number);
    }
    RelDataType type = number.getType();
    RexNode sign = Extension.ARITHMETIC.function("sign").call(type, number);
    // The standard's sign of -0 is -0, and adding zero makes that 0.
    return Family.of(number) == Family.FLOAT
        ? Extension.ARITHMETIC.function("add").call(type, sign, Literals.approximate(0, type))
        : Coercion.toNumeric(sign);
  }

  /**
   * The type of a quotient or an average. More fractional digits would leave a product of two
   * quotients too few whole ones, so it has more only while it stays within half the precision.
   */
  static RelDataType quotientType(int wholeDigits, int dividendScale) {
    int scale =
        Math.clamp(Types.MAX_PRECISION / 2 - wholeDigits, MIN_QUOTIENT_SCALE, MAX_QUOTIENT_SCALE);
    return Types.decimalWithRoom(wholeDigits, Math.max(scale, dividendScale));
  }

  String functionName() {
    return name().toLowerCase(Locale.ROOT);
  }

  Fault undefinedFor(RexNode left, RexNode right) {
    return Fault.invalid(
        "there is no operator "
            + Types.name(left.getType())
            + " "
            + symbol
            + " "
            + Types.name(right.getType()));
  }

  private RexNode onDecimals(RexNode left, RexNode right) {
    int leftDigits = Types.wholeDigits(left.getType());
    int rightDigits = Types.wholeDigits(right.getType());
    int leftScale = left.getType().getScale();
    int rightScale = right.getType().getScale();
    RelDataType type =
        switch (this) {
          case ADD, SUBTRACT ->
              Types.decimalWithRoom(
                  Math.max(leftDigits, rightDigits) + 1, Math.max(leftScale, rightScale));
          case MULTIPLY ->
              Types.decimalWithRoom(leftDigits + rightDigits + 1, leftScale + rightScale);
          case DIVIDE -> quotientType(leftDigits + rightScale, leftScale);
          case MODULUS ->
              Types.decimalWithRoom(
                  Math.min(leftDigits, rightDigits), Math.max(leftScale, rightScale));
        };
    return Extension.ARITHMETIC_DECIMAL
        .function(functionName())
        .failingOnOverflow()
        .call(type, left, right);
  }

  private SubstraitFunction function(List<RexNode> operands) {
    SubstraitFunction function;
    if (Family.of(operands.getFirst()) == Family.INTEGER) {
      function = Extension.ARITHMETIC.function(functionName()).failingOnOverflow();
    } else {
      function =
          this == MODULUS
              ? Extension.NARROWS.function(functionName())
              : FloatOverflow.of(functionName(), operands);
    }
    return switch (this) {
      case DIVIDE -> function.withOption("on_division_by_zero", "ERROR");
      case MODULUS ->
          function.withOption("division_type", "TRUNCATE").withOption("on_domain_error", "ERROR");
      default -> function;
    };
  }
}
