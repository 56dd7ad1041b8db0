package dev.narrows.executor.plan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** How a query wants its files read. A name is in lower case, up to any dot in it. */
public record FileOptions(List<Option> options) {
  public static final FileOptions NONE = new FileOptions(List.of());
  public static final String FORMAT = "format";

  /**
   * One option. An entry of a group, such as a column's type, has a name like {@code types.zip}.
   */
  public record Option(String name, String value) {}

  public FileOptions {
    options = List.copyOf(options);
  }

  public FileOptions with(String name, String value) {
    int dot = name.contains(".") ? name.indexOf('.') : name.length();
    String folded = name.substring(0, dot).toLowerCase(Locale.ROOT) + name.substring(dot);
    if (get(folded).isPresent()) {
      throw invalid("The option " + name + " is given twice");
    }
    return new FileOptions(
        Stream.concat(options.stream(), Stream.of(new Option(folded, value))).toList());
  }

  public Optional<String> get(String name) {
    return options.stream().filter(own -> own.name().equals(name)).map(Option::value).findFirst();
  }

  /** The value in lower case, which must be one of the choices. */
  public Optional<String> choice(String name, String... choices) {
    Optional<String> value = get(name).map(given -> given.toLowerCase(Locale.ROOT));
    if (value.isPresent() && !List.of(choices).contains(value.get())) {
      throw invalidValue(name, "one of " + List.of(choices));
    }
    return value;
  }

  public Optional<Boolean> flag(String name) {
    return choice(name, "true", "false", "1", "0").map(List.of("true", "1")::contains);
  }

  public Optional<Integer> count(String name) {
    if (get(name).filter(value -> !value.matches("\\d{1,9}")).isPresent()) {
      throw invalidValue(name, "a whole number");
    }
    return get(name).map(Integer::valueOf);
  }

  /** The entries of a group, under their own names. */
  public List<Option> group(String name) {
    String prefix = name + ".";
    return options.stream()
        .filter(own -> own.name().startsWith(prefix))
        .map(own -> new Option(own.name().substring(prefix.length()), own.value()))
        .toList();
  }

  /** Refuses all but these, which end with a dot if they are groups. None is ever ignored. */
  public void requireOnly(String format, List<String> known) {
    for (Option option : options) {
      String name = option.name().replaceFirst("(?s)\\..*", ".");
      if (!name.equals(FORMAT) && !known.contains(name)) {
        String others =
            known.isEmpty() ? "" : ". It has " + String.join(", ", known).replace(".", ".COLUMN");
        throw invalid("The format %s has no option %s%s".formatted(format, option.name(), others));
      }
    }
  }

  public QueryException invalidValue(String name, String expected) {
    return invalid(
        "The option %s takes %s, not '%s'".formatted(name, expected, get(name).orElse("")));
  }

  private static QueryException invalid(String message) {
    return new QueryException(ErrorCode.INVALID_VALUE, message);
  }
}
