package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Generator;

/** Operators that give several rows for each row, such as explode. */
public final class Generators {
  private Generators() {}

  /** Outputs the kept columns of the input, and then the generator's. */
  public static Step of(
      Generator generator,
      boolean outer,
      List<Attribute> kept,
      List<Attribute> input,
      PlanScope plan) {
    throw Unsupported.of("The generator " + ((Expression) generator).prettyName());
  }
}
