package dev.narrows.spark.translator.expression;

import java.util.Locale;
import java.util.Map;

/** The settings by which a user keeps single operators and expressions in Spark. */
public final class Switches {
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
    require(OPERATOR, name);
  }

  public void requireExpression(String name) {
    require(EXPRESSION, name);
  }

  private void require(String kind, String name) {
    if (settings.isEmpty()) {
      return;
    }
    String setting = kind + name.toLowerCase(Locale.ROOT);
    if (!settings.getOrDefault(setting, settings.getOrDefault(kind + DEFAULT, true))) {
      throw new Unsupported("It is switched off. Set " + setting + "=true");
    }
  }
}
