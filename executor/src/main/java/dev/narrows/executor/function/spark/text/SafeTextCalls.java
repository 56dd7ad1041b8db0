package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.regex.JavaRegex;
import dev.narrows.executor.type.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells the calls in which Spark can't fail. They may still leave a rare value to Spark, but that
 * changes no answer, wherever the optimizer has moved them.
 */
public final class SafeTextCalls {
  private static final Set<String> TOTAL =
      Set.of(
          "spark_upper",
          "spark_lower",
          "spark_initcap",
          "spark_jvm_upper",
          "spark_jvm_lower",
          "spark_jvm_initcap",
          "spark_mask");
  private static final Set<String> SEARCHES =
      Set.of(
          "spark_rlike",
          "spark_split",
          "spark_regexp_instr",
          "spark_regexp_group",
          "spark_regexp_extract",
          "spark_regexp_extract_all",
          "spark_regexp_replace");

  private SafeTextCalls() {}

  public static boolean knows(String name) {
    return TOTAL.contains(name) || SEARCHES.contains(name);
  }

  public static boolean isSafe(Binding binding, List<Optional<Value>> literals) {
    if (!SEARCHES.contains(binding.name())) {
      return true;
    }
    return literals.get(1).orElse(Value.NULL) instanceof Value.OfBytes pattern
        && JavaRegex.groupCountOf(pattern.text())
            .filter(groupCount -> readsOnlyItsGroups(binding.name(), literals, groupCount))
            .isPresent();
  }

  private static boolean readsOnlyItsGroups(
      String name, List<Optional<Value>> literals, int groupCount) {
    if (literals.size() == 2 || name.equals("spark_split")) {
      return true;
    }
    return switch (literals.get(2).orElse(Value.NULL)) {
      case Value.OfLong(long group) -> group >= 0 && group <= groupCount;
      case Value.OfBytes template ->
          !template.text().contains("$") && !template.text().endsWith("\\");
      default -> false;
    };
  }
}
