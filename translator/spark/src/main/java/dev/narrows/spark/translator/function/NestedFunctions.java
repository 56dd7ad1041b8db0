package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import org.apache.spark.sql.catalyst.expressions.Concat;
import org.apache.spark.sql.catalyst.expressions.Reverse;

/** Functions of arrays, maps and structs. */
final class NestedFunctions {
  private NestedFunctions() {}

  static Term concat(Concat concat, Scope scope) {
    throw Unsupported.of("The function concat of arrays");
  }

  static Term reverse(Reverse reverse, Scope scope) {
    throw Unsupported.of("The function reverse of an array");
  }
}
