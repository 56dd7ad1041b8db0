package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/**
 * One worker's instance of a pattern of {@code java.util.regex}. Our automata match it wherever
 * they are sure to agree with the JDK, and the JDK does elsewhere.
 *
 * <p>The answers are those of another JVM, which may be older, so what versions differ on fails.
 */
public final class JavaRegex {
  private static final Pattern PROPERTIES =
      Pattern.compile(
          "\\\\[pP](?!\\{(?:Alnum|Alpha|ASCII|Cntrl|Digit|Print|Punct|Space)})|\\(\\?[a-z]*[uU]");
  private static final Pattern WORD_EDGES = Pattern.compile("\\\\[bB]");
  private static final Pattern GRAPHEMES = Pattern.compile("\\\\X|\\\\b\\{g}");
  private static final int FIRST_OF_FOUR_BYTES = 0xF0;

  private final JdkMatches backtracking;
  private final @Nullable LinearMatches linear;
  private final int groupCount;
  private final boolean agreesOnGroups;
  private final boolean agreesOnPairs;
  private final boolean hasProperties;
  private final boolean hasWordEdges;
  private final Syntax syntax;

  JavaRegex(String source, Syntax syntax, MemoryBudget memory) {
    Pattern pattern = compile(source);
    Optional<Parser.Parsed> parsed = JavaSubset.parse(source, syntax);
    this.syntax = syntax;
    backtracking = new JdkMatches(pattern);
    linear = parsed.map(subset -> new LinearMatches(subset, memory)).orElse(null);
    groupCount = pattern.matcher("").groupCount();
    agreesOnGroups = parsed.filter(subset -> JavaSubset.agreesOnGroups(subset.root())).isPresent();
    agreesOnPairs = parsed.filter(subset -> JavaSubset.agreesOnPairs(subset.root())).isPresent();
    hasProperties = PROPERTIES.matcher(source).find();
    hasWordEdges = WORD_EDGES.matcher(source).find();
  }

  /** The number of groups, unless the pattern is not valid. */
  public static Optional<Integer> groupCountOf(String source) {
    try {
      return Optional.of(compile(source).matcher("").groupCount());
    } catch (QueryException _) {
      return Optional.empty();
    }
  }

  public int groupCount() {
    return groupCount;
  }

  public boolean occursIn(Text text) {
    Matches matches = in(text, false);
    return matches instanceof LinearMatches ours ? ours.regex().occurs() : matches.next();
  }

  /** The text must stay as it is while it is searched. */
  public Matches in(Text text, boolean readsGroups) {
    if (linear == null || (readsGroups && !agreesOnGroups)) {
      return byJdk(text);
    }
    if ((hasProperties || hasWordEdges || !agreesOnPairs) && !text.isAscii()) {
      if (!agreesOnPairs && hasPairs(text)) {
        return byJdk(text);
      }
      requireSettled(text, false);
    }
    return linear.on(text);
  }

  public JdkMatches byJdk(Text text) {
    if ((hasProperties || hasWordEdges) && !text.isAscii()) {
      requireSettled(text, syntax == Syntax.JAVA_17);
    }
    return backtracking.on(text);
  }

  /** Bytes that every match has, if they are worth looking for before a row is matched. */
  KnownText.Needle required() {
    return linear == null || linear.regex().known().isAnchored()
        ? KnownText.Needle.of("")
        : linear.regex().known().longest();
  }

  private static Pattern compile(String source) {
    if (GRAPHEMES.matcher(source).find()) {
      throw QueryException.unsupported("A regular expression that reads graphemes");
    }
    try {
      return Pattern.compile(source);
    } catch (PatternSyntaxException invalid) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE,
          "A regular expression is not valid: " + invalid.getDescription());
    }
  }

  private void requireSettled(Text text, boolean differsOnWords) {
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = text.codePointAt(offset);
      boolean isRecent = RecentCharacters.contain(codePoint);
      boolean mayBeInWord =
          (isRecent && Character.getType(codePoint) != Character.OTHER_SYMBOL)
              || (differsOnWords && codePoint >= 0x80 && Character.isLetterOrDigit(codePoint));
      if ((hasProperties && isRecent) || (hasWordEdges && mayBeInWord)) {
        throw QueryException.unsupported(
            "Matching U+%04X, which versions of Java class differently,".formatted(codePoint));
      }
    }
  }

  private static boolean hasPairs(Text text) {
    for (int offset = text.start(); offset < text.end(); offset++) {
      if ((text.data()[offset] & FIRST_OF_FOUR_BYTES) == FIRST_OF_FOUR_BYTES) {
        return true;
      }
    }
    return false;
  }
}
