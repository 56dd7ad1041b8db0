package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;

/** Every scalar expression that can be translated. A new family is one line here. */
public final class Functions {
  public static final ExpressionTable TABLE = new ExpressionTable();

  static {
    LogicFunctions.addTo(TABLE);

    // Numbers

    TextFunctions.addTo(TABLE);

    // Dates and times
    DateFunctions.addTo(TABLE);

    // Nested values
  }

  private Functions() {}
}
