package dev.narrows.spark.translator.expression;

import java.util.Locale;

/** Where a function is declared: in the standard, or in one of our own YAML files. */
public enum Extension {
  AGGREGATE_APPROX("io.substrait"),
  AGGREGATE_GENERIC("io.substrait"),
  ARITHMETIC("io.substrait"),
  ARITHMETIC_DECIMAL("io.substrait"),
  BOOLEAN("io.substrait"),
  COMPARISON("io.substrait"),
  DATETIME("io.substrait"),
  LIST("io.substrait"),
  LOGARITHMIC("io.substrait"),
  ROUNDING("io.substrait"),
  ROUNDING_DECIMAL("io.substrait"),
  STRING("io.substrait"),
  NARROWS("dev.narrows"),
  SPARK_AGGREGATE("dev.narrows"),
  SPARK_NESTED("dev.narrows"),
  SPARK_NUMBER("dev.narrows"),
  SPARK_TEXT("dev.narrows"),
  SPARK_TIME("dev.narrows");

  private final String owner;

  Extension(String owner) {
    this.owner = owner;
  }

  public String urn() {
    return "extension:" + owner + ":functions_" + name().toLowerCase(Locale.ROOT);
  }
}
