package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;

/** Every scalar expression that can be translated. A new family is one line here. */
public final class Functions {
  public static final ExpressionTable TABLE = new ExpressionTable();

  static {
    LogicFunctions.addTo(TABLE);

    ArithmeticFunctions.addTo(TABLE);
    RoundingFunctions.addTo(TABLE);
    MathFunctions.addTo(TABLE);
    BitFunctions.addTo(TABLE);
    Casts.addTo(TABLE);

    TextFunctions.addTo(TABLE);
    SearchFunctions.addTo(TABLE);
    LikeFunctions.addTo(TABLE);
    RegexFunctions.addTo(TABLE);
    EncodingFunctions.addTo(TABLE);
    DigestFunctions.addTo(TABLE);
    UrlFunctions.addTo(TABLE);
    FormatFunctions.addTo(TABLE);
    JsonFunctions.addTo(TABLE);

    // Dates and times
    DateFunctions.addTo(TABLE);
    TimestampFunctions.addTo(TABLE);
    IntervalFunctions.addTo(TABLE);
    TimeArithmetic.addTo(TABLE);
    PatternFunctions.addTo(TABLE);

    NestedFunctions.addTo(TABLE);
    ArrayFunctions.addTo(TABLE);
    ArrayOrders.addTo(TABLE);
    Sequences.addTo(TABLE);
    MapFunctions.addTo(TABLE);
    HigherOrderFunctions.addTo(TABLE);
  }

  private Functions() {}
}
