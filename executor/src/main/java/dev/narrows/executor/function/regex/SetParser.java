package dev.narrows.executor.function.regex;

import dev.narrows.executor.function.regex.PatternReader.Flag;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a pattern that match one character: itself, an escape, or brackets. */
final class SetParser {
  private static final int MAX_DEPTH = 50;
  private static final Pattern CLASS = Pattern.compile("\\[:(\\^?)(\\w+):]");
  private static final Pattern BARE_CLASS = Pattern.compile(":(\\^?)(\\w+):]");
  private static final Pattern PROPERTY = Pattern.compile("\\{(\\^?)([\\w =-]+)}|()([A-Z])");
  private static final Pattern OCTAL = Pattern.compile("0[0-7]{0,2}|[1-3][0-7]{2}");
  private static final Pattern ICU_OCTAL = Pattern.compile("0(?:[0-3][0-7]{2}|[0-7]{1,2})");
  private static final Pattern HEX =
      Pattern.compile(
          "x\\{(\\p{XDigit}{1,6})}|x(\\p{XDigit}{1,2})|u(\\p{XDigit}{4})|U00(\\p{XDigit}{6})");
  private static final Pattern POSTGRES_HEX =
      Pattern.compile("x(\\p{XDigit}{1,6})|u(\\p{XDigit}{4})|U00(\\p{XDigit}{6})");

  private final PatternReader reader;
  private final Syntax syntax;
  private final Set<IntPredicate> all = new LinkedHashSet<>();

  record Single(int codePoint) implements IntPredicate {
    @Override
    public boolean test(int other) {
      return other == codePoint;
    }
  }

  private record AnyCase(IntPredicate set, boolean asciiOnly) implements IntPredicate {
    @Override
    public boolean test(int codePoint) {
      if (asciiOnly && codePoint >= 0x80) {
        return set.test(codePoint);
      }
      int upper = Character.toUpperCase(codePoint);
      return set.test(codePoint) || set.test(upper) || set.test(Character.toLowerCase(upper));
    }
  }

  SetParser(PatternReader reader) {
    this.reader = reader;
    syntax = reader.syntax;
  }

  List<IntPredicate> all() {
    return List.copyOf(all);
  }

  Node oneOf(IntPredicate set) {
    all.add(set);
    return new Node.OneOf(set);
  }

  Node single(int codePoint) {
    boolean hasCase = codePoint >= 0x80 || Character.isLetter(codePoint);
    return oneOf(hasCase ? inAnyCase(new Single(codePoint)) : new Single(codePoint));
  }

  Node dot() {
    return oneOf(
        reader.has(Flag.DOT_MATCHES_ALL) ? _ -> true : codePoint -> !syntax.endsLine(codePoint));
  }

  /** A class or an escape, which the JDK is left to read. */
  Node asJavaReads(String set) {
    String flags = reader.has(Flag.IGNORES_CASE) ? "(?i)" : "";
    return oneOf(known(NamedSets.matching(flags + set), set, false));
  }

  /** What follows a backslash. */
  Node escaped() {
    IntPredicate set = escape();
    return set instanceof Single(int codePoint) ? single(codePoint) : oneOf(inAnyCase(set));
  }

  /** What follows an opening bracket. */
  Node bracketed() {
    if (syntax == Syntax.ICU && reader.accept(BARE_CLASS)) {
      MatchResult name = reader.accepted();
      return oneOf(inAnyCase(named(name)));
    }
    return oneOf(brackets(0));
  }

  private IntPredicate brackets(int depth) {
    if (depth > MAX_DEPTH) {
      throw reader.tooLarge(MAX_DEPTH + " nested brackets");
    }
    boolean isNegated = reader.accept("^");
    IntPredicate set = union(depth);
    while (!reader.accept("]")) {
      boolean subtracts = reader.next() == '-';
      reader.next();
      set = set.and(subtracts ? union(depth).negate() : union(depth));
    }
    if (isNegated && syntax == Syntax.POSTGRES && !reader.has(Flag.DOT_MATCHES_ALL)) {
      set = set.or(new Single('\n'));
    }
    return isNegated ? set.negate() : set;
  }

  /** The members up to the closing bracket, or up to one of ICU's operators on sets. */
  private IntPredicate union(int depth) {
    List<IntPredicate> members = new ArrayList<>();
    do {
      IntPredicate first = member(depth);
      if (first instanceof Single(int low)
          && !reader.sees("-]")
          && !seesOperator()
          && reader.accept("-")) {
        if (!(member(depth) instanceof Single(int high)) || high < low) {
          throw reader.invalid("a range of characters has no end, or runs backwards");
        }
        members.add(codePoint -> codePoint >= low && codePoint <= high);
      } else {
        members.add(first);
      }
    } while (!reader.sees("]") && !seesOperator());
    return inAnyCase(codePoint -> members.stream().anyMatch(member -> member.test(codePoint)));
  }

  private boolean seesOperator() {
    return syntax == Syntax.ICU && (reader.sees("&&") || reader.sees("--"));
  }

  private IntPredicate member(int depth) {
    if (reader.peek() == PatternReader.END) {
      throw reader.invalid("a [ is never closed");
    }
    if (reader.sees("[:") && reader.accept(CLASS)) {
      MatchResult name = reader.accepted();
      return named(name);
    }
    if (syntax == Syntax.POSTGRES && (reader.sees("[.") || reader.sees("[="))) {
      throw reader.unsupported("A collating element");
    }
    int character = reader.next();
    if (character == '[' && syntax == Syntax.ICU) {
      return brackets(depth + 1);
    }
    return character == '\\' ? escape() : new Single(character);
  }

  private IntPredicate escape() {
    if (reader.accept(syntax == Syntax.ICU ? ICU_OCTAL : OCTAL)) {
      MatchResult octal = reader.accepted();
      return new Single(Integer.parseInt(octal.group(), 8));
    }
    if (reader.accept(syntax == Syntax.POSTGRES ? POSTGRES_HEX : HEX)) {
      MatchResult hex = reader.accepted();
      return new Single(Integer.parseInt(hex.group().replaceAll("[xuU{}]", ""), 16));
    }
    int letter = reader.next();
    IntPredicate shorthand = NamedSets.ofEscape(Character.toLowerCase(letter), syntax);
    if (shorthand != null) {
      return Character.isUpperCase(letter) ? shorthand.negate() : shorthand;
    }
    if ((letter == 'p' || letter == 'P') && syntax != Syntax.POSTGRES && reader.accept(PROPERTY)) {
      MatchResult property = reader.accepted();
      String name = Objects.requireNonNullElse(property.group(2), property.group());
      return known(
          NamedSets.ofProperty(name), name, (letter == 'P') != "^".equals(property.group(1)));
    }
    return new Single(escapedCharacter(letter));
  }

  private int escapedCharacter(int letter) {
    int control = "abtnvfr".indexOf(letter);
    if (control >= 0) {
      return 7 + control;
    }
    if (letter == 'k' || (letter >= '1' && letter <= '9')) {
      throw reader.unsupported("A back reference, which can't be matched in linear time");
    }
    return switch (letter) {
      case 'e' -> 0x1B;
      case 'c' -> reader.next() & 0x1F;
      case 'B' -> '\\';
      case 'G', 'N', 'X', 'C' -> throw reader.unsupported("The escape \\" + (char) letter);
      default -> {
        if (letter < 0x80 && Character.isLetterOrDigit(letter)) {
          throw reader.invalid("there is no escape \\" + (char) letter);
        }
        yield letter;
      }
    };
  }

  private IntPredicate named(MatchResult name) {
    return known(NamedSets.ofClass(name.group(2), syntax), name.group(2), !name.group(1).isEmpty());
  }

  private IntPredicate known(@Nullable IntPredicate set, String name, boolean isNegated) {
    if (set == null) {
      throw reader.invalid("there is no class of characters called " + name);
    }
    return isNegated ? set.negate() : set;
  }

  private IntPredicate inAnyCase(IntPredicate set) {
    return reader.has(Flag.IGNORES_CASE) ? new AnyCase(set, reader.has(Flag.ASCII_CASE)) : set;
  }
}
