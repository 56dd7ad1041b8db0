package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.regex.PatternReader.Flag;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The patterns for which our automata find just what {@code java.util.regex} does. */
final class JavaSubset {
  /** One character: a class without classes in it, or an escape that stands for a class. */
  static final Pattern SET =
      Pattern.compile(
          "\\[\\^?+(?:\\\\[^Qc]|[^\\[\\]\\\\]){1,200}+]|\\\\[dDhHsSvVwW]|\\\\[pP](?:\\{\\w+}|[A-Z])");

  private static final Pattern FLAGS = Pattern.compile("\\(\\?[ims]+\\)");
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              SET.pattern(),
              "\\\\[\\p{Punct} tnrfbBAzZ]",
              "\\\\x\\p{XDigit}{2}",
              "\\\\u(?![dD])\\p{XDigit}{4}",
              "\\((?:\\?(?::|<?[=!]|<\\w+>)|(?!\\?))",
              "\\{(?:[1-9]\\d*(?:,\\d*)?|0,(?:[1-9]\\d*)?)}",
              "[^\\\\\\[({]"));

  private JavaSubset() {}

  /** The pattern must be one that the JDK accepts. */
  static Optional<Parser.Parsed> parse(String pattern, Syntax syntax) {
    Matcher flags = FLAGS.matcher(pattern);
    Matcher token = TOKEN.matcher(pattern);
    for (int offset = flags.lookingAt() ? flags.end() : 0;
        offset < pattern.length();
        offset = token.end()) {
      if (!token.region(offset, pattern.length()).lookingAt()) {
        return Optional.empty();
      }
    }
    try {
      return Optional.of(Parser.parse(pattern, syntax, Set.of(Flag.ASCII_CASE)))
          .filter(parsed -> !parsed.hasGroupInLookaround() && agrees(parsed.root()));
    } catch (QueryException _) {
      return Optional.empty();
    }
  }

  /** The JDK does not always take back what a repeated group matched in an attempt that failed. */
  static boolean agreesOnGroups(Node pattern) {
    return !pattern.contains(
        part ->
            part instanceof Node.Repeat repeat
                && !isOptional(repeat)
                && repeat.body().contains(Node.Group.class::isInstance));
  }

  /**
   * The JDK may put an empty match, or test a condition, between the halves of a surrogate pair.
   */
  static boolean agreesOnPairs(Node pattern) {
    return !mayBeEmpty(pattern)
        && !pattern.contains(
            part ->
                part instanceof Node.Lookaround
                    || (part instanceof Boundary boundary
                        && boundary.kind() == Boundary.Kind.NO_WORD_EDGE));
  }

  /**
   * The JDK has its own rules for leaving a loop that makes no progress, and for looking behind.
   */
  private static boolean agrees(Node pattern) {
    return !pattern.contains(
        part ->
            switch (part) {
              case Node.Repeat repeat ->
                  mayBeEmpty(repeat.body())
                      && !(isOptional(repeat) && repeat.body() instanceof Node.Group);
              case Node.Lookaround look ->
                  !agrees(look.body())
                      || (!look.looksAhead()
                          && look.body().contains(Node.Repeat.class::isInstance));
              default -> false;
            });
  }

  private static boolean isOptional(Node.Repeat repeat) {
    return repeat.least() == 0 && repeat.most() == 1;
  }

  private static boolean mayBeEmpty(Node node) {
    return switch (node) {
      case Node.OneOf _ -> false;
      case Node.Choice choice -> choice.branches().stream().anyMatch(JavaSubset::mayBeEmpty);
      case Node.Repeat repeat -> repeat.least() == 0 || mayBeEmpty(repeat.body());
      default -> node.children().stream().allMatch(JavaSubset::mayBeEmpty);
    };
  }
}
