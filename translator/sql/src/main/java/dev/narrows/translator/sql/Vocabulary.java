package dev.narrows.translator.sql;

import dev.narrows.translator.sql.function.AggregateFunctions;
import dev.narrows.translator.sql.function.FunctionFamily;
import dev.narrows.translator.sql.function.FunctionTable;
import dev.narrows.translator.sql.function.LambdaFunctions;
import dev.narrows.translator.sql.function.ScalarFunctions;
import dev.narrows.translator.sql.function.WindowFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The functions of the dialect, for those who list them. */
public final class Vocabulary {
  /**
   * One way to call a function.
   *
   * @param kind {@code scalar}, {@code aggregate} or {@code window}
   * @param family the subject under which the reference lists it
   */
  public record Function(
      String name, String kind, String family, String parameters, String meaning) {}

  private Vocabulary() {}

  public static List<Function> functions() {
    return Stream.of(
            of(ScalarFunctions.TABLE, "scalar"),
            of(LambdaFunctions.TABLE, "scalar"),
            of(AggregateFunctions.TABLE, "aggregate"),
            of(WindowFunctions.TABLE, "window"))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Function> of(FunctionTable<?> table, String kind) {
    List<Function> functions = new ArrayList<>();
    for (FunctionFamily<?> family : table.families()) {
      for (FunctionFamily.Entry<?> entry : family.entries()) {
        for (String name : entry.names()) {
          functions.add(
              new Function(name, kind, family.title(), entry.parameters(), entry.meaning()));
        }
      }
    }
    return functions;
  }
}
