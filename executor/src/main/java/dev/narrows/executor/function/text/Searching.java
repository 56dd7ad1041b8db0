package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.generator.ScalarFunction;
import org.jspecify.annotations.Nullable;

/** Functions that measure a string or look into it. */
public final class Searching {

  private Searching() {}

  /** Remembers the last pattern, since those of neighbouring rows are often the same. */
  static final class LastPattern {
    private byte[] source = {};
    private @Nullable LikePattern compiled = new LikePattern(source);

    static LastPattern of(Binding unused) {
      return new LastPattern();
    }

    @Nullable LikePattern compile(Text pattern) {
      if (!pattern.is(source)) {
        source = pattern.toBytes();
        compiled = LikePattern.isValid(source) ? new LikePattern(source) : null;
      }
      return compiled;
    }
  }

  @ScalarFunction({"char_length(string) -> i64", "char_length(string) -> i32"})
  static long charLength(Text text) {
    return text.codePoints();
  }

  @ScalarFunction({
    "octet_length(string) -> i64",
    "octet_length(binary) -> i64",
    "octet_length(string) -> i32",
    "octet_length(binary) -> i32"
  })
  static long octetLength(Text text) {
    return text.length();
  }

  @ScalarFunction("bit_length(string) -> i64")
  static long bitLength(Text text) {
    return (long) Byte.SIZE * text.length();
  }

  @ScalarFunction(
      value = "count_substring(string, string) -> i64",
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class)
  static long count(Text text, Text part) {
    long count = 0;
    for (int found = text.findDelimiter(part, text.start()); found < text.end(); count++) {
      found = text.findDelimiter(part, found + part.length());
    }
    return count;
  }

  @ScalarFunction(
      value = "starts_with(string, string) -> boolean",
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class)
  public static boolean startsWith(Text text, Text prefix) {
    return prefix.length() <= text.length()
        && Bytes.equal(text.data(), text.start(), prefix.data(), prefix.start(), prefix.length());
  }

  @ScalarFunction(
      value = "ends_with(string, string) -> boolean",
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class)
  public static boolean endsWith(Text text, Text suffix) {
    int start = text.end() - suffix.length();
    return start >= text.start()
        && Bytes.equal(text.data(), start, suffix.data(), suffix.start(), suffix.length());
  }

  @ScalarFunction(
      value = "contains(string, string) -> boolean",
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class)
  public static boolean contains(Text text, Text part) {
    return text.find(part, text.start()) >= 0;
  }

  @ScalarFunction(
      value = {"strpos(string, string) -> i64", "strpos(string, string) -> i32"},
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class)
  static long position(Text text, Text part) {
    int found = text.find(part, text.start());
    return found < 0 ? 0 : text.codePointsBefore(found) + 1;
  }

  @ScalarFunction(
      value = "like(string, string) -> boolean",
      options = CaseFolding.OPTION,
      adapter = CaseFolding.class,
      shortcut = LiteralLike.class)
  static boolean like(Text text, Text pattern, LastPattern last, Failures failures) {
    LikePattern compiled = last.compile(pattern);
    if (compiled == null) {
      failures.mark(Failure.DANGLING_ESCAPE);
      return false;
    }
    return compiled.matches(text);
  }
}
