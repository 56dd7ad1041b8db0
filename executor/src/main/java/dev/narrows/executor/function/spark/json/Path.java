package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Text;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A path of get_json_object, such as {@code $.a[0]['b'][*]}. */
record Path(List<Step> steps) {
  /** Spark passes over white space before a name, a number or a token of several characters. */
  private static final Pattern STEP =
      Pattern.compile(
          String.join(
              "|",
              "\\s*+(?<members>\\.\\*|\\['\\*'])",
              "\\.\\s*+(?<name>[^.\\[]++)",
              "\\s*+\\['\\s*+(?<quoted>[^']++)']",
              "\\[(?:\\*|\\s*+(?<index>\\d++))]",
              "(?<end>\\s++\\z)"));

  sealed interface Step {}

  record Member(Text name) implements Step {}

  record Element(long index) implements Step {}

  record Elements() implements Step {}

  /** Empty if it can match nothing. So it is with a malformed one, and in Spark with {@code .*}. */
  static Optional<Path> parse(String text) {
    if (!text.startsWith("$")) {
      return Optional.empty();
    }
    List<Step> steps = new ArrayList<>();
    boolean canMatch = true;
    Matcher step = STEP.matcher(text);
    for (int offset = 1; offset < text.length(); offset = step.end()) {
      if (!step.region(offset, text.length()).lookingAt()) {
        return Optional.empty();
      }
      if (step.group("members") != null) {
        canMatch = false;
      } else if (step.group("end") == null) {
        steps.add(stepOf(step));
      }
    }
    return canMatch ? Optional.of(new Path(steps)) : Optional.empty();
  }

  boolean hasElementsAt(int index) {
    return index < steps.size() && steps.get(index) instanceof Elements;
  }

  private static Step stepOf(Matcher step) {
    String name = step.group("name") != null ? step.group("name") : step.group("quoted");
    if (name != null) {
      return new Member(Text.copyOf(name.getBytes(StandardCharsets.UTF_8)));
    }
    try {
      return step.group("index") == null
          ? new Elements()
          : new Element(Long.parseLong(step.group("index")));
    } catch (NumberFormatException _) {
      throw new QueryException(ErrorCode.OUT_OF_RANGE, "An index in a JSON path is too great");
    }
  }
}
