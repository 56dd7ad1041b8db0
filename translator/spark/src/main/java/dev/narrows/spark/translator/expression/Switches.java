package dev.narrows.spark.translator.expression;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** The settings by which a user keeps single operators and expressions in Spark. */
public final class Switches implements Serializable {
  public static final String OPERATOR = "spark.narrows.operator.";
  public static final String EXPRESSION = "spark.narrows.expression.";

  /** The name of the switch that stands for all those that are not set. */
  public static final String DEFAULT = "default";

  private final Map<String, Boolean> settings;

  /** The keys are whole names of settings, in lower case. */
  public Switches(Map<String, Boolean> settings) {
    this.settings = Map.copyOf(settings);
  }

  public void requireOperator(String name) {
    require(OPERATOR, List.of(name));
  }

  public void requireExpression(Expression expression) {
    if (!settings.isEmpty()) {
      require(EXPRESSION, FunctionNames.of(expression));
    }
  }

  /** Where the names of one thing are set both ways, off wins. */
  private void require(String kind, List<String> names) {
    List<String> keys = names.stream().map(name -> kind + name.toLowerCase(Locale.ROOT)).toList();
    for (String key : keys) {
      if (!settings.getOrDefault(key, true)) {
        throw switchedOff(key);
      }
    }
    if (!settings.getOrDefault(kind + DEFAULT, true)
        && keys.stream().noneMatch(settings::containsKey)) {
      throw switchedOff(keys.get(0));
    }
  }

  private static Unsupported switchedOff(String key) {
    return new Unsupported("It is switched off. Set " + key + "=true");
  }
}
