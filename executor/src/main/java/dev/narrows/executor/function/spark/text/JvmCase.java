package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.text.LetterCase;
import dev.narrows.generator.ScalarFunction;
import java.util.Locale;

/**
 * Java's case mappings, which Spark 3.5 uses. Its Java may be as old as 17, so the letters whose
 * case has changed since Unicode 13 fail.
 */
final class JvmCase {
  private static final int CAPITAL_SIGMA = 0x3A3;

  private JvmCase() {}

  @ScalarFunction("spark_jvm_upper(string) -> string")
  static void upper(Text text, TextWriter writer, Failures failures) {
    if (!LetterCase.flipAsciiLetters(text, 'a', writer)) {
      writer.append(settled(text, failures).toUpperCase(Locale.ROOT));
    }
  }

  @ScalarFunction("spark_jvm_lower(string) -> string")
  static void lower(Text text, TextWriter writer, Failures failures) {
    if (!LetterCase.flipAsciiLetters(text, 'A', writer)) {
      writer.append(lowered(text, failures));
    }
  }

  /** Spark goes by UTF-16 units, so a letter of two units stays small. */
  @ScalarFunction("spark_jvm_initcap(string) -> string")
  static void capitalizeWords(Text text, TextWriter writer, Failures failures) {
    char[] units = lowered(text, failures).toCharArray();
    for (int index = 0; index < units.length; index++) {
      if (index == 0 || units[index - 1] == ' ') {
        units[index] = Character.toTitleCase(units[index]);
      }
    }
    writer.append(new String(units));
  }

  /** Whether a sigma ends its word depends on the characters around it. */
  private static String lowered(Text text, Failures failures) {
    String characters = settled(text, failures);
    if (characters.indexOf(CAPITAL_SIGMA) >= 0 && !characters.chars().allMatch(JvmCase::isOld)) {
      failures.mark(Failure.UNSETTLED);
    }
    return characters.toLowerCase(Locale.ROOT);
  }

  private static String settled(Text text, Failures failures) {
    StringBuilder characters = new StringBuilder();
    for (int offset = text.start(); offset < text.end(); offset = text.next(offset)) {
      int codePoint = text.codePointAt(offset);
      if (hasNewCase(codePoint)) {
        failures.mark(Failure.UNSETTLED);
      }
      characters.appendCodePoint(codePoint);
    }
    return characters.toString();
  }

  /** Latin, Greek, Cyrillic and punctuation, but for the phonetic letters. */
  private static boolean isOld(int unit) {
    return unit < 0x250 || (unit >= 0x300 && unit < 0x530) || (unit >= 0x1F00 && unit < 0x2070);
  }

  private static boolean hasNewCase(int codePoint) {
    return switch (codePoint) {
      case 0x19B, 0x264, 0x1C89, 0x1C8A, 0x2C2F, 0x2C5F -> true;
      default ->
          (codePoint >= 0xA7C0 && codePoint <= 0xA7DC)
              || (codePoint >= 0x10570 && codePoint <= 0x105BC)
              || (codePoint >= 0x10D50 && codePoint <= 0x10D85)
              || (codePoint >= 0x16EA0 && codePoint <= 0x16EDF);
    };
  }
}
