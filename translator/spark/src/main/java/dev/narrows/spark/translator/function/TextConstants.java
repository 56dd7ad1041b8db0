package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.version.Since40;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.unsafe.types.UTF8String;

/** Reads the arguments of string functions that happen to be constant. */
final class TextConstants {
  private TextConstants() {}

  /** Empty if the argument varies, is NULL, or is not UTF-8. */
  static Optional<String> string(Expression argument) {
    return value(argument, UTF8String.class).filter(Since40::isValidUtf8).map(UTF8String::toString);
  }

  /** Empty if the argument varies or is NULL. */
  static Optional<Integer> integer(Expression argument) {
    return value(argument, Integer.class);
  }

  private static <T> Optional<T> value(Expression argument, Class<T> type) {
    return argument.foldable()
        ? Scope.constant(argument, "An argument").map(type::cast)
        : Optional.empty();
  }
}
