package dev.narrows.extensions;

import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What both ends of a plan know of Spark's datetime patterns. */
public final class SparkPatterns {
  private static final Pattern QUOTED = Pattern.compile("'[^']*'");

  private SparkPatterns() {}

  /**
   * A letter whose meaning varies with the version of Java, so that the server's could give another
   * result than Spark's. All but F stand for the names of zones.
   */
  public static Optional<String> unportableLetter(
      String pattern, boolean isLegacy, boolean isForReading) {
    String modern = isForReading ? "[FvzOV]" : "[Fvz]";
    String legacy = isForReading ? "[zZ]" : "z";
    return Pattern.compile(isLegacy ? legacy : modern)
        .matcher(QUOTED.matcher(pattern).replaceAll(""))
        .results()
        .map(MatchResult::group)
        .findFirst();
  }
}
