package dev.narrows.executor.function;

import static dev.narrows.executor.function.DecimalTypes.asDecimal;
import static dev.narrows.executor.function.DecimalTypes.wholeDigits;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.regex.Patterns;
import dev.narrows.executor.function.spark.text.SafeTextCalls;
import dev.narrows.executor.function.text.LikePattern;
import dev.narrows.executor.function.time.Ticks;
import dev.narrows.executor.function.time.TimeZones;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Type.Decimal;
import dev.narrows.executor.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Proves from types and literals that a function which can fail will not in this call. The
 * optimizer may move such a call freely, and the evaluator may run it on rows that do not need it.
 */
final class SafeCalls {
  // Every date is within 2^31 days of 1970, which a long holds in milliseconds but no finer.
  private static final int MAX_SAFE_DATE_PRECISION = 3;
  private static final int MIN_PRECISION_WITHIN_DATES = 5;

  private SafeCalls() {}

  static boolean isSafe(Binding binding, List<Optional<Value>> literals) {
    Type first = binding.argumentType(0);
    Type result = binding.resultType();
    Optional<Value> last = literals.getLast();
    return switch (binding.name()) {
      case "cast" -> isSafeCast(first, result);
      case "add", "subtract", "multiply", "negate", "abs", "sign", "ceil", "floor", "round" ->
          result instanceof Decimal decimal
              ? hasRoom(binding, decimal)
              : first.isInteger() && binding.hasOption("overflow", "SILENT");
      case "divide", "modulus" -> !(result instanceof Decimal) && isSafeDivisor(binding, last);
      case "substring" -> literals.stream().skip(1).allMatch(SafeCalls::isNotNegative);
      case "split_part" ->
          last.orElse(Value.NULL) instanceof Value.OfLong(long field) && field != 0;
      case "like" ->
          last.orElse(Value.NULL) instanceof Value.OfBytes(byte[] pattern)
              && LikePattern.isValid(pattern);
      case "extract" ->
          last.orElse(Value.NULL) instanceof Value.OfBytes zone && TimeZones.isUtc(zone.text());
      case "regexp_like",
          "regexp_match",
          "regexp_match_substring",
          "regexp_match_substring_all",
          "regexp_strpos",
          "regexp_count_substring",
          "regexp_replace",
          "regexp_string_split" ->
          isSafeSearch(binding, literals);
      case "shift_left", "shift_right", "shift_right_unsigned" -> isNotNegative(last);
      case "spark_divide", "spark_pmod" -> !(result instanceof Decimal) && isNotZero(last);
      case "sqrt", "asin", "acos" -> binding.hasOption("on_domain_error", "NAN");
      case "replace_slice" -> true;
      case String name when SafeTextCalls.knows(name) -> SafeTextCalls.isSafe(binding, literals);
      default -> false;
    };
  }

  /** The first integer is a position; of the others only an occurrence to find can't be 0. */
  private static boolean isSafeSearch(Binding binding, List<Optional<Value>> literals) {
    List<Optional<Value>> numbers =
        IntStream.range(0, literals.size())
            .filter(index -> binding.argumentType(index).isInteger())
            .mapToObj(literals::get)
            .toList();
    boolean findsOccurrence =
        binding.name().equals("regexp_match_substring") || binding.name().equals("regexp_strpos");
    return literals.get(1).orElse(Value.NULL) instanceof Value.OfBytes pattern
        && numbers.stream().allMatch(SafeCalls::isNotNegative)
        && numbers.stream()
            .limit(findsOccurrence ? 2 : 1)
            .noneMatch(Optional.of(new Value.OfLong(0))::equals)
        && Patterns.isValid(binding, pattern.text());
  }

  private static boolean isSafeCast(Type from, Type to) {
    if (from.isInteger() && to.isInteger()) {
      return asDecimal(from).precision() <= asDecimal(to).precision();
    }
    if (CommonTypes.isExact(from) && to instanceof Decimal target) {
      return holds(target, wholeDigits(asDecimal(from)), asDecimal(from).scale());
    }
    if (from instanceof Decimal source && to.isInteger()) {
      return wholeDigits(source) < asDecimal(to).precision();
    }
    if (from.equals(Type.DATE) && to instanceof Type.Timestamp timestamp) {
      return timestamp.precision() <= MAX_SAFE_DATE_PRECISION;
    }
    if (from instanceof Type.Timestamp timestamp && to.equals(Type.DATE)) {
      return timestamp.precision() >= MIN_PRECISION_WITHIN_DATES;
    }
    return switch (from) {
      case Type.Simple.REAL -> to.equals(Type.DOUBLE);
      case Type.Time _ -> true;
      case Type.Timestamp _, Type.DayInterval _ -> Ticks.precisionOf(to) <= Ticks.precisionOf(from);
      default -> false;
    };
  }

  private static boolean hasRoom(Binding binding, Decimal result) {
    Decimal left = asDecimal(binding.argumentType(0));
    Decimal right = asDecimal(binding.argumentTypes().getLast());
    return switch (binding.name()) {
      case "add", "subtract" ->
          wholeDigits(result) > Math.max(wholeDigits(left), wholeDigits(right));
      case "multiply" ->
          holds(result, wholeDigits(left) + wholeDigits(right), left.scale() + right.scale());
      case "negate", "abs" -> holds(result, wholeDigits(left), left.scale());
      case "sign" -> wholeDigits(result) > 0;
      case "round" ->
          binding.hasOption("rounding", "TIE_AWAY_FROM_ZERO")
              && wholeDigits(result) > wholeDigits(left);
      default -> wholeDigits(result) > wholeDigits(left);
    };
  }

  /** Rounding to fewer fractional digits may carry into one more whole digit. */
  private static boolean holds(Decimal target, int wholeDigits, int scale) {
    return wholeDigits(target) >= wholeDigits + (target.scale() < scale ? 1 : 0);
  }

  private static boolean isSafeDivisor(Binding binding, Optional<Value> divisor) {
    return switch (divisor.orElse(Value.NULL)) {
      case Value.OfLong(long value) -> value > 0;
      case Value.OfDouble(double value) ->
          value != 0
              && binding.name().equals("divide")
              && binding.hasOption("on_domain_error", "NAN");
      default -> false;
    };
  }

  private static boolean isNotZero(Optional<Value> literal) {
    return switch (literal.orElse(Value.NULL)) {
      case Value.OfLong(long value) -> value != 0;
      case Value.OfDouble(double value) -> value != 0;
      default -> false;
    };
  }

  private static boolean isNotNegative(Optional<Value> literal) {
    return literal.orElse(Value.NULL) instanceof Value.OfLong(long value) && value >= 0;
  }
}
