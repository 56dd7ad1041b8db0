package dev.narrows.cli.layout;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.utils.WCWidth;

/** Measures text, which must have no control characters, in the cells of a terminal. */
public final class TextWidth {
  public static final String ELLIPSIS = "…";

  private static final Pattern GRAPHEME = Pattern.compile("\\X");

  /** Measuring is slow, and stops here. */
  private static final int WIDER_THAN_ANY_SCREEN = 4096;

  private TextWidth() {}

  public static int of(String text) {
    if (CharMatcher.ascii().matchesAllOf(text)) {
      return text.length();
    }
    Matcher graphemes = GRAPHEME.matcher(text);
    int width = 0;
    while (width < WIDER_THAN_ANY_SCREEN && graphemes.find()) {
      width += ofGrapheme(graphemes.group());
    }
    return width;
  }

  /** The text itself if it fits, or else its start and an ellipsis. */
  public static String cut(String text, int width) {
    return endWithin(text, 0, width) == text.length()
        ? text
        : text.substring(0, endWithin(text, 0, width - 1)) + ELLIPSIS;
  }

  /** The first lines of the text, at least one. The width must hold any character. */
  public static List<String> wrap(String text, int width, int mostLines) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    do {
      int end = endWithin(text, start, width);
      lines.add(text.substring(start, end));
      start = end;
    } while (start < text.length() && lines.size() < mostLines);
    return lines;
  }

  public static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - of(text)));
  }

  /** A letter is never parted from its accents, nor an emoji from its modifiers. */
  private static int endWithin(String text, int start, int width) {
    Matcher graphemes = GRAPHEME.matcher(text).region(start, text.length());
    int used = 0;
    while (graphemes.find()) {
      used += ofGrapheme(graphemes.group());
      if (used > width) {
        return graphemes.start();
      }
    }
    return text.length();
  }

  private static int ofGrapheme(String grapheme) {
    if (CharMatcher.ascii().matchesAllOf(grapheme)) {
      return grapheme.length();
    }
    // The parts of an emoji make one picture, but an Indic vowel sign takes a cell of its own.
    return Character.isEmoji(grapheme.codePointAt(0))
        ? WCWidth.wcwidthForGraphemeCluster(grapheme, 0)
        : grapheme.codePoints().map(point -> Math.max(0, WCWidth.wcwidth(point))).sum();
  }
}
