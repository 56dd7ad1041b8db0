package dev.narrows.executor.function.regex;

import dev.narrows.executor.function.regex.Node.Choice;
import dev.narrows.executor.function.regex.Node.Group;
import dev.narrows.executor.function.regex.Node.Lookaround;
import dev.narrows.executor.function.regex.Node.Preference;
import dev.narrows.executor.function.regex.Node.Repeat;
import dev.narrows.executor.function.regex.Node.Sequence;
import dev.narrows.executor.function.regex.PatternReader.Flag;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the structure of a pattern. It refuses what can't be matched in linear time. */
final class Parser {
  private static final int MAX_SIZE = 100_000;
  private static final int MAX_DEPTH = 200;
  private static final int MAX_GROUPS = 255;
  private static final Pattern COUNT = Pattern.compile("\\{(\\d{1,9})(,(\\d{1,9})?)?}");
  private static final Pattern BROKEN_COUNT = Pattern.compile("\\{\\d");
  private static final Pattern NAME = Pattern.compile("\\?P?<\\w+>");
  private static final Pattern COMMENT = Pattern.compile("\\(\\?#[^)]*+\\)");
  private static final Pattern BLANK = Pattern.compile("\\s++|#[^\n]*+");

  private final PatternReader reader;
  private final SetParser sets;
  private int groupCount;
  private int depth;
  private int lookaroundDepth;
  private boolean hasGroupInLookaround;
  private boolean isQuotedByEscape;

  /**
   * @param sets every set of characters in it, those of lookarounds too
   */
  record Parsed(
      Node root,
      Syntax syntax,
      int groupCount,
      boolean hasGroupInLookaround,
      List<IntPredicate> sets) {}

  private Parser(PatternReader reader) {
    this.reader = reader;
    sets = new SetParser(reader);
  }

  static Parsed parse(String pattern, Syntax syntax, Set<Flag> flags) {
    PatternReader reader = new PatternReader(pattern, syntax, flags);
    if (pattern.length() > MAX_SIZE) {
      throw reader.tooLarge("100,000 characters");
    }
    Parser parser = new Parser(reader);
    InlineFlags.readLeading(reader);
    Node root = parser.choice();
    if (reader.peek() != PatternReader.END) {
      throw reader.invalid("a ) closes nothing");
    }
    if (size(root) > MAX_SIZE) {
      throw reader.tooLarge("100,000 parts, with its repeats written out");
    }
    return new Parsed(
        root, syntax, parser.groupCount, parser.hasGroupInLookaround, parser.sets.all());
  }

  private static long size(Node node) {
    long inner =
        node instanceof Lookaround look
            ? size(look.body())
            : node.children().stream().mapToLong(Parser::size).sum();
    int copies =
        node instanceof Repeat repeat ? Math.max(1, Math.max(repeat.least(), repeat.most())) : 1;
    return Math.min(1 + inner * copies, MAX_SIZE + 1);
  }

  private Node choice() {
    List<Node> branches = new ArrayList<>(List.of(sequence()));
    while (reader.accept("|")) {
      branches.add(sequence());
    }
    return branches.size() == 1 ? branches.getFirst() : new Choice(branches);
  }

  private Node sequence() {
    List<Node> items = new ArrayList<>();
    skipBlanks();
    while (reader.peek() != PatternReader.END
        && (reader.has(Flag.QUOTED) || !(reader.sees("|") || reader.sees(")")))) {
      Node atom = reader.has(Flag.QUOTED) ? sets.single(reader.next()) : atom();
      skipBlanks();
      items.add(reader.has(Flag.QUOTED) ? atom : repeated(atom));
      skipBlanks();
    }
    return items.size() == 1 ? items.getFirst() : new Sequence(items);
  }

  /** Skips all that matches nothing: comments, spaces, and the marks around quoted text. */
  private void skipBlanks() {
    while (true) {
      if (reader.has(Flag.QUOTED)) {
        if (!isQuotedByEscape || !reader.accept("\\E")) {
          return;
        }
        reader.set(Flag.QUOTED, false);
      } else if (reader.syntax != Syntax.POSTGRES && reader.accept("\\Q")) {
        reader.set(Flag.QUOTED, true);
        isQuotedByEscape = true;
      } else if (!(reader.sees("(?#") && reader.accept(COMMENT))
          && !(reader.has(Flag.EXPANDED) && reader.accept(BLANK))) {
        return;
      }
    }
  }

  private Node repeated(Node atom) {
    int least;
    int most;
    boolean isFixed = false;
    if (reader.sees("*") || reader.sees("+") || reader.sees("?")) {
      int sign = reader.next();
      least = sign == '+' ? 1 : 0;
      most = sign == '?' ? 1 : Node.UNBOUNDED;
    } else if (reader.sees("{") && reader.accept(COUNT)) {
      MatchResult count = reader.accepted();
      isFixed = count.group(2) == null;
      least = Integer.parseInt(count.group(1));
      most =
          isFixed
              ? least
              : count.group(3) == null ? Node.UNBOUNDED : Integer.parseInt(count.group(3));
    } else {
      return atom;
    }
    if (most != Node.UNBOUNDED && most < least) {
      throw reader.invalid("a count's most is below its least");
    }
    if (reader.syntax == Syntax.ICU && reader.sees("+")) {
      throw reader.unsupported("A possessive quantifier");
    }
    Preference wish = reader.accept("?") ? Preference.SHORTER : Preference.LONGER;
    return most == 0
        ? new Sequence(List.of())
        : new Repeat(atom, least, most, isFixed ? Preference.NONE : wish);
  }

  private Node atom() {
    if (reader.sees("{") && reader.accept(BROKEN_COUNT)) {
      throw reader.invalid("a count is malformed, or has nothing to repeat");
    }
    Boundary.Kind boundary = boundary();
    if (boundary != null) {
      return new Boundary(boundary, reader.syntax);
    }
    if (reader.syntax == Syntax.ICU && reader.accept("\\R")) {
      Node pair = new Sequence(List.of(sets.single('\r'), sets.single('\n')));
      return new Choice(List.of(pair, sets.oneOf(Syntax.ICU::endsLine)));
    }
    if (reader.syntax.isJava() && reader.accept(JavaSubset.SET)) {
      return sets.asJavaReads(reader.accepted().group());
    }
    int character = reader.next();
    return switch (character) {
      case '(' ->
          InlineFlags.readStandalone(reader)
              ? new Sequence(List.of())
              : reader.scoped(this::parenthesized);
      case '[' -> sets.bracketed();
      case '\\' -> sets.escaped();
      case '.' -> sets.dot();
      case '*', '+', '?' -> throw reader.invalid("a quantifier has nothing to repeat");
      default -> sets.single(character);
    };
  }

  private Boundary.@Nullable Kind boundary() {
    boolean isMultiline = reader.has(Flag.MULTILINE);
    if (reader.accept("^")) {
      return isMultiline ? Boundary.Kind.LINE_START : Boundary.Kind.TEXT_START;
    }
    if (reader.accept("$")) {
      Boundary.Kind end =
          reader.syntax.hasUnicodeLines() ? Boundary.Kind.LAST_LINE_END : Boundary.Kind.TEXT_END;
      return isMultiline ? Boundary.Kind.LINE_END : end;
    }
    for (Map.Entry<String, Boundary.Kind> spelling : Boundary.spellings(reader.syntax).entrySet()) {
      if (reader.accept(spelling.getKey())) {
        return spelling.getValue();
      }
    }
    return null;
  }

  private Node parenthesized() {
    if (++depth > MAX_DEPTH) {
      throw reader.tooLarge(MAX_DEPTH + " nested parentheses");
    }
    Node node;
    if (reader.accept("?=") || reader.accept("?!")) {
      node = lookaround(true);
    } else if (reader.accept("?<=") || reader.accept("?<!")) {
      node = lookaround(false);
    } else if (reader.sees("?>")) {
      throw reader.unsupported("An atomic group");
    } else if (InlineFlags.readScoped(reader)) {
      node = new Sequence(List.of(choice()));
    } else {
      node = group();
    }
    if (!reader.accept(")")) {
      throw reader.invalid("a ( is never closed");
    }
    depth--;
    return node;
  }

  private Node lookaround(boolean looksAhead) {
    boolean isNegated = reader.follows('!');
    lookaroundDepth++;
    Node body = choice();
    lookaroundDepth--;
    return new Lookaround(body, looksAhead, isNegated);
  }

  private Node group() {
    if (reader.syntax != Syntax.POSTGRES) {
      reader.accept(NAME);
    } else if (lookaroundDepth > 0) {
      return choice();
    }
    if (++groupCount > MAX_GROUPS) {
      throw reader.tooLarge(MAX_GROUPS + " groups");
    }
    hasGroupInLookaround |= lookaroundDepth > 0;
    return new Group(groupCount, choice());
  }
}
