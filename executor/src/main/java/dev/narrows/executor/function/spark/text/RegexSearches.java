package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.regex.JavaPatterns.SYNTAX;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.PartsWriter;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.regex.JavaPatterns;
import dev.narrows.executor.function.regex.JavaRegex;
import dev.narrows.executor.function.regex.JdkMatches;
import dev.narrows.executor.function.regex.Matches;
import dev.narrows.generator.ScalarFunction;

/**
 * The functions of Java's regular expressions. Each takes {@code Failures}, if only to say that it
 * can fail, as it does for a pattern that is not valid.
 */
final class RegexSearches {
  private RegexSearches() {}

  @ScalarFunction(
      value = "spark_rlike(string, string) -> boolean",
      options = SYNTAX,
      shortcut = JavaPatterns.LiteralTest.class)
  static boolean occurs(Text text, Text pattern, JavaPatterns patterns, Failures unused) {
    return patterns.compile(pattern).occursIn(text);
  }

  @ScalarFunction(value = "spark_regexp_instr(string, string) -> i32", options = SYNTAX)
  static long position(Text text, Text pattern, JavaPatterns patterns, Failures unused) {
    Matches matches = patterns.compile(pattern).in(text, false);
    return matches.next() ? text.codePointsBefore(matches.start(0)) + 1L : 0;
  }

  /** NULL if nothing matches, and empty if the group takes no part in the first match. */
  @ScalarFunction(value = "spark_regexp_group(string, string, i32) -> string", options = SYNTAX)
  static Text group(Text text, Text pattern, long group, JavaPatterns patterns, Failures failures) {
    JavaRegex regex = patterns.compile(pattern);
    Matches matches = regex.in(text, group != 0);
    if (!matches.next()) {
      failures.giveNull();
      return text;
    }
    return groupOf(text, regex, matches, (int) group);
  }

  @ScalarFunction(value = "spark_regexp_extract(string, string, i32) -> string", options = SYNTAX)
  static Text extract(Text text, Text pattern, long group, JavaPatterns patterns, Failures unused) {
    JavaRegex regex = patterns.compile(pattern);
    Matches matches = regex.in(text, group != 0);
    return matches.next()
        ? groupOf(text, regex, matches, (int) group)
        : text.narrow(text.start(), text.start());
  }

  @ScalarFunction(
      value = "spark_regexp_extract_all(string, string, i32) -> strings",
      options = SYNTAX)
  static void extractAll(
      Text text,
      Text pattern,
      long group,
      JavaPatterns patterns,
      PartsWriter parts,
      Failures unused) {
    JavaRegex regex = patterns.compile(pattern);
    Matches matches = regex.in(text, group != 0);
    while (matches.next()) {
      if (hasText(regex, matches, (int) group)) {
        parts.add(matches.start((int) group), matches.end((int) group));
      } else {
        parts.add(text.start(), text.start());
      }
    }
  }

  /** A limit above zero is the most parts, of which the last has all the rest. */
  @ScalarFunction(value = "spark_split(string, string, i32) -> strings", options = SYNTAX)
  static void split(
      Text text,
      Text pattern,
      long limit,
      JavaPatterns patterns,
      PartsWriter parts,
      Failures unused) {
    long cuts = limit > 0 ? limit - 1 : Long.MAX_VALUE;
    int done = text.start();
    if (pattern.length() == 0) {
      for (; cuts > 0 && text.next(done) < text.end(); cuts--) {
        parts.add(done, text.next(done));
        done = text.next(done);
      }
    } else {
      Matches matches = patterns.compile(pattern).in(text, false);
      while (cuts > 0 && matches.next()) {
        // An empty match at the start cuts nothing off.
        if (matches.end(0) > text.start()) {
          parts.add(done, matches.start(0));
          done = matches.end(0);
          cuts--;
        }
      }
    }
    parts.add(done, text.end());
  }

  /** Replaces from a position on, where the text then seems to start. */
  @ScalarFunction(
      value = "spark_regexp_replace(string, string, string, i32) -> string",
      options = SYNTAX)
  static void replace(
      Text text,
      Text pattern,
      Text template,
      long position,
      JavaPatterns patterns,
      ReplacementTemplate replacement,
      TextWriter writer,
      Failures unused) {
    JavaRegex regex = patterns.compile(pattern);
    int from = text.skip(text.start(), position - 1);
    writer.append(text.data(), text.start(), from);
    if (position == 1 || from < text.end()) {
      replacement.replaceAll(text.narrow(from, text.end()), regex, template, writer);
    }
  }

  private static Text groupOf(Text text, JavaRegex regex, Matches matches, int group) {
    return hasText(regex, matches, group)
        ? text.narrow(matches.start(group), matches.end(group))
        : text.narrow(text.start(), text.start());
  }

  private static boolean hasText(JavaRegex regex, Matches matches, int group) {
    if (group < 0 || group > regex.groupCount()) {
      throw new QueryException(ErrorCode.INVALID_VALUE, "The pattern has no group " + group);
    }
    return matches instanceof JdkMatches jdk ? !jdk.isEmpty(group) : matches.start(group) >= 0;
  }
}
