package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.FunctionNames;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Switches;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;

/** How each of Spark's aggregate functions is translated. Classes match exactly. */
public final class AggregateTable {
  private static final AggregateTable TABLE = new AggregateTable();

  static {
    SumFunctions.addTo(TABLE);
    PickingFunctions.addTo(TABLE);
    MomentFunctions.addTo(TABLE);
    RankFunctions.addTo(TABLE);
    CollectingFunctions.addTo(TABLE);
    SketchFunctions.addTo(TABLE);
  }

  /** Translates one kind of function, or throws {@link Unsupported}. */
  interface Translation<F extends AggregateFunction> {
    Term apply(F function, AggregateCall call);
  }

  private final Map<Class<?>, Translation<AggregateFunction>> translations = new HashMap<>();

  private AggregateTable() {}

  /** The result of a call, as an expression over the measures that it adds. */
  public static Term translate(
      AggregateExpression call, Scope input, Measures measures, Switches switches) {
    AggregateFunction function = call.aggregateFunction();
    if (function instanceof UserDefinedExpression) {
      throw new Unsupported("A user-defined function runs in Spark");
    }
    Translation<AggregateFunction> translation = TABLE.translations.get(function.getClass());
    if (translation == null) {
      throw Unsupported.of("The aggregate function " + FunctionNames.first(function));
    }
    switches.requireExpression(function);
    MomentFunctions.requirePairedRegression(function);
    Optional<Term> filter = Scala.optional(call.filter()).map(input::term);
    return translation
        .apply(function, new AggregateCall(input, measures, call.isDistinct(), filter, List.of()))
        .as(call.dataType());
  }

  <F extends AggregateFunction> AggregateTable add(
      Class<F> kind, Translation<? super F> translation) {
    translations.put(kind, (function, call) -> translation.apply(kind.cast(function), call));
    return this;
  }
}
