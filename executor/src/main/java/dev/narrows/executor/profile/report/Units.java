package dev.narrows.executor.profile.report;

import java.util.List;
import java.util.Locale;

/** Writes figures as briefly as they can be read, the same in every locale. */
final class Units {
  private static final List<String> SIZES = List.of("KB", "MB", "GB", "TB");

  /** An estimate past this would fill a line with digits that mean nothing. */
  private static final double LONGEST_ESTIMATE = 1e12;

  private Units() {}

  static String number(long number) {
    return format("%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  static String estimate(double rows) {
    return format(rows < LONGEST_ESTIMATE ? "~%,.0f" : "~%.1e", rows);
  }

  static String share(double fraction) {
    return format("%.1f%%", 100 * fraction);
  }

  static String time(long nanoseconds) {
    double milliseconds = nanoseconds / 1e6;
    return milliseconds < 999.5
        ? rounded(milliseconds) + " ms"
        : rounded(milliseconds / 1e3) + " s";
  }

  static String bytes(long bytes) {
    if (bytes < 1024) {
      return bytes + " B";
    }
    int unit = 0;
    double size = bytes / 1024.0;
    while (size >= 1024 && unit < SIZES.size() - 1) {
      size /= 1024;
      unit++;
    }
    return rounded(size) + " " + SIZES.get(unit);
  }

  /** The text, or its start and an ellipsis, in at most so many characters. */
  static String shortened(String text, int most) {
    return text.codePointCount(0, text.length()) <= most
        ? text
        : text.substring(0, text.offsetByCodePoints(0, most - 1)) + "…";
  }

  private static String rounded(double amount) {
    if (amount >= 99.95) {
      return format("%,.0f", amount);
    }
    return format(amount >= 9.995 ? "%.1f" : "%.2f", amount);
  }

  @SuppressWarnings("AnnotateFormatMethod") // Some callers choose between patterns.
  private static String format(String pattern, Object figure) {
    return String.format(Locale.ROOT, pattern, figure);
  }
}
