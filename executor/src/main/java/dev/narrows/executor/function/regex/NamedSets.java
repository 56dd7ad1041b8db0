package dev.narrows.executor.function.regex;

import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** The sets of characters that have a name. The JDK knows Unicode's, and each gives null if not. */
final class NamedSets {
  private NamedSets() {}

  /** The set that a backslash and this letter, in lower case, stand for. */
  static @Nullable IntPredicate ofEscape(int letter, Syntax syntax) {
    return switch (letter) {
      case 'd' -> ofClass("digit", syntax);
      case 'w' -> ofClass("word", syntax);
      case 's' -> syntax == Syntax.RE2 ? matching("[\\t\\n\\f\\r ]") : ofClass("space", syntax);
      case 'h', 'v' -> syntax == Syntax.ICU ? matching("\\" + (char) letter) : null;
      default -> null;
    };
  }

  /** The set of {@code [:name:]}. */
  static @Nullable IntPredicate ofClass(String name, Syntax syntax) {
    String property =
        switch (name) {
          case "alnum",
              "alpha",
              "blank",
              "cntrl",
              "digit",
              "graph",
              "lower",
              "print",
              "punct",
              "space",
              "upper" ->
              Character.toUpperCase(name.charAt(0)) + name.substring(1);
          case "xdigit" -> "XDigit";
          case "ascii" -> "ASCII";
          default -> null;
        };
    if (name.equals("word")) {
      return syntax::isInWord;
    }
    if (property == null) {
      return syntax == Syntax.ICU ? ofProperty(name) : null;
    }
    boolean isAscii = syntax == Syntax.RE2 || (syntax == Syntax.POSTGRES && name.endsWith("digit"));
    if (syntax == Syntax.POSTGRES && name.equals("punct")) {
      return matching("(?U)[\\p{Graph}&&\\P{Alnum}]");
    }
    return matching((isAscii ? "" : "(?U)") + "\\p{" + property + "}");
  }

  /** The set of {@code \p{name}}: a category, a script or another property. */
  static @Nullable IntPredicate ofProperty(String name) {
    IntPredicate set = matching("(?U)\\p{" + name + "}");
    return set != null ? set : matching("\\p{Is" + name + "}");
  }

  static @Nullable IntPredicate matching(String oneCharacter) {
    try {
      Pattern pattern = Pattern.compile(oneCharacter);
      return codePoint -> pattern.matcher(Character.toString(codePoint)).matches();
    } catch (PatternSyntaxException _) {
      return null;
    }
  }
}
