package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Extension;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;

/** The SQL aggregates that count, add up and compare. */
final class GeneralAggregates {
  static final SubstraitFunction COUNT = Extension.AGGREGATE_GENERIC.function("count");

  static final FunctionFamily<AggregateDefinition> FAMILY =
      new FunctionFamily<AggregateDefinition>("General aggregates")
          .define(
              "count(value, ...)",
              "The number of rows in which no value is NULL. `count(*)` counts all rows",
              GeneralAggregates::count)
          .define(
              "count_if|countif(condition)",
              "The number of rows that meet the condition",
              GeneralAggregates::countIf)
          .define(
              "approx_count_distinct|approx_distinct(value)",
              "The number of distinct values: all but exact below 512, and with a standard error"
                  + " of 1.6% above",
              use ->
                  use.counter(
                      Extension.AGGREGATE_APPROX.function("approx_count_distinct"), use.value()))
          .define("sum(x)", "The sum of numbers or intervals", GeneralAggregates::sum)
          .define("avg|mean(x)", "The mean of numbers or intervals", GeneralAggregates::average)
          .define("product(x)", "The product, as a double", GeneralAggregates::product)
          .define("min(value)", "The least value", GeneralAggregates::extreme)
          .define("max(value)", "The greatest value", GeneralAggregates::extreme)
          .define("bool_and|every(condition)", "Whether all are true", logical("bool_and"))
          .define("bool_or(condition)", "Whether any is true", logical("bool_or"))
          .define("bit_and(integer)", "The bits that are set in all", GeneralAggregates::bitwise)
          .define("bit_or(integer)", "The bits that are set in any", GeneralAggregates::bitwise)
          .define(
              "bit_xor(integer)",
              "The bits that are set in an odd number",
              GeneralAggregates::bitwise);

  private GeneralAggregates() {}

  private static RexNode count(AggregateUse use) {
    if (use.arguments().size() > 1) {
      return use.wherePresent(use.arguments()).counter(COUNT, NestedValues.struct(use.arguments()));
    }
    return !use.distinct() && use.value() instanceof RexLiteral literal && !literal.isNull()
        ? use.counter(COUNT)
        : use.counter(COUNT, use.value());
  }

  private static RexNode countIf(AggregateUse use) {
    RexNode condition = Coercion.require(use.value(), Types.BOOLEAN, use.name());
    return count(use.where(condition).withArguments(Literals.TRUE));
  }

  /** Each part has a sum of its own, in which DISTINCT would tell the wrong values apart. */
  private static RexNode sumOfIntervals(AggregateUse use) {
    if (use.distinct()) {
      throw Fault.unsupported(
          use.name() + " of DISTINCT intervals", "select the distinct intervals in a subquery");
    }
    return Intervals.sum(use.value(), part -> sum(use.withArguments(part)));
  }

  private static RexNode sum(AggregateUse use) {
    if (Family.of(use.value()).isInterval()) {
      return sumOfIntervals(use);
    }
    RexNode number = Coercion.requireNumber(use.value(), "sum");
    if (Family.of(number) == Family.FLOAT) {
      return use.measure(
          Extension.ARITHMETIC.function("sum"), Types.widened(number.getType()), number);
    }
    if (Family.of(number) == Family.INTEGER && !Types.isBigint(number.getType())) {
      return use.measure(
          Extension.ARITHMETIC.function("sum").failingOnOverflow(), Types.BIGINT, number);
    }
    return use.measure(
        Extension.ARITHMETIC_DECIMAL.function("sum").failingOnOverflow(),
        Types.decimal(Types.MAX_PRECISION, number.getType().getScale()),
        Coercion.toDecimal(number));
  }

  private static RexNode average(AggregateUse use) {
    if (Family.of(use.value()).isInterval()) {
      return Intervals.divide(sumOfIntervals(use), use.counter(COUNT, use.value()));
    }
    RexNode number = Coercion.requireNumber(use.value(), "avg");
    RelDataType type = number.getType();
    return switch (Family.of(number)) {
      case INTEGER -> use.measure(Extension.NARROWS.function("avg"), Types.MEAN, number);
      case DECIMAL ->
          use.measure(
              Extension.ARITHMETIC_DECIMAL.function("avg").failingOnOverflow(),
              Arithmetic.quotientType(Types.wholeDigits(type), type.getScale()),
              number);
      default ->
          use.measure(
              Extension.ARITHMETIC.function("avg"),
              Types.widened(type),
              Coercion.convert(number, Types.widened(type)));
    };
  }

  /** Substrait's product of nothing is 1. */
  private static RexNode product(AggregateUse use) {
    RexNode number = Coercion.require(use.value(), Types.DOUBLE, "product");
    RexNode any = Comparison.GREATER.apply(use.counter(COUNT, number), Literals.integer(0));
    RexNode product = use.measure(Extension.ARITHMETIC.function("product"), Types.DOUBLE, number);
    return Logic.choose(List.of(any), List.of(product, Literals.nullOf(Types.DOUBLE)));
  }

  private static RexNode extreme(AggregateUse use) {
    RexNode value = use.value();
    Extension extension =
        switch (Family.of(value)) {
          case INTEGER, FLOAT -> Extension.ARITHMETIC;
          case DECIMAL -> Extension.ARITHMETIC_DECIMAL;
          case DATE, TIME, TIMESTAMP -> Extension.DATETIME;
          default -> Extension.NARROWS;
        };
    return use.measure(extension.function(use.name()), value.getType(), value);
  }

  private static AggregateDefinition logical(String name) {
    return use ->
        use.measure(
            Extension.BOOLEAN.function(name),
            Types.BOOLEAN,
            Coercion.require(use.value(), Types.BOOLEAN, name));
  }

  private static RexNode bitwise(AggregateUse use) {
    RexNode value =
        Family.of(use.value()) == Family.INTEGER
            ? use.value()
            : Coercion.require(use.value(), Types.BIGINT, use.name());
    return use.measure(Extension.NARROWS.function(use.name()), value.getType(), value);
  }
}
