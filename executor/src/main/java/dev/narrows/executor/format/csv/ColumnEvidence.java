package dev.narrows.executor.format.csv;

import dev.narrows.executor.format.text.CellBuilder;
import dev.narrows.executor.format.text.NumberEvidence;
import dev.narrows.executor.format.text.Spelling;
import dev.narrows.executor.format.text.Spelling.DecimalMark;
import dev.narrows.executor.format.text.Spread;
import dev.narrows.executor.format.text.TimeEvidence;
import dev.narrows.executor.type.Type;

/** Which types all the values of a column fit, and under which spelling. */
final class ColumnEvidence {
  private final NumberEvidence withPoint = new NumberEvidence(DecimalMark.POINT);
  private final NumberEvidence withComma = new NumberEvidence(DecimalMark.COMMA);
  private final TimeEvidence times = new TimeEvidence();
  private boolean mayBeBoolean = true;
  private boolean mayBeTyped = true;
  private boolean hasValues;
  private boolean hasText;

  void add(char[] text, int from, int to) {
    hasValues = true;
    if (!mayBeTyped) {
      return;
    }
    int start = Cells.skipLeadingSpaces(text, from, to);
    int end = Cells.skipTrailingSpaces(text, start, to);
    if (start == end) {
      return;
    }
    hasText = true;
    if (withPoint.add(text, start, end)) {
      withComma.addInteger(withPoint);
    } else {
      withComma.add(text, start, end);
    }
    times.add(text, start, end);
    mayBeBoolean = mayBeBoolean && CellBuilder.truth(text, start, end) >= 0;
    mayBeTyped =
        withPoint.isPossible() || withComma.isPossible() || times.isPossible() || mayBeBoolean;
  }

  void merge(ColumnEvidence other) {
    withPoint.merge(other.withPoint);
    withComma.merge(other.withComma);
    times.merge(other.times);
    mayBeBoolean &= other.mayBeBoolean;
    mayBeTyped &= other.mayBeTyped;
    hasValues |= other.hasValues;
    hasText |= other.hasText;
  }

  boolean hasValues() {
    return hasValues;
  }

  boolean mayBeTyped() {
    return hasText && mayBeTyped;
  }

  Spread spread() {
    return new Spread(hasValues, withPoint.bounds(), times.bounds());
  }

  /** The choices that the values allow no other of. */
  Spelling proven() {
    DecimalMark mark = null;
    if (withPoint.isPossible() && !withComma.isPossible()) {
      mark = DecimalMark.POINT;
    } else if (withComma.isPossible() && !withPoint.isPossible() && withComma.hasFractions()) {
      // Groups alone prove nothing: 192.168.100.200 is no number.
      mark = DecimalMark.COMMA;
    }
    return new Spelling(mark, times.provenOrder());
  }

  /** Whether its numbers would be others under the other mark. */
  boolean dependsOnMark() {
    return mayBeTyped()
        && withPoint.isPossible()
        && withComma.isPossible()
        && (withPoint.hasFractions() || withComma.hasFractions());
  }

  /** How it is read: as the user says, or as it proves, or else as its file's other columns do. */
  Spelling spelling(Spelling given, Spelling ofFile) {
    Spelling own = given.or(proven());
    Spelling all = own.or(ofFile);
    // 1,234 is a thousand only if the user or its own column says so.
    boolean isOpen = own.mark() == null && numbers(all).hasGroups();
    return isOpen ? new Spelling(null, all.order()) : all;
  }

  Type type(Spelling spelling, Spelling given) {
    if (!mayBeTyped()) {
      return Type.STRING;
    }
    if (mayBeBoolean) {
      return Type.BOOLEAN;
    }
    if (times.isPossible()) {
      return times.type(spelling.order(), given.order() != null);
    }
    NumberEvidence numbers = numbers(spelling);
    boolean hasMarks = numbers.hasGroups() || numbers.hasFractions();
    return spelling.mark() == null && hasMarks ? Type.STRING : numbers.type();
  }

  private NumberEvidence numbers(Spelling spelling) {
    return spelling.mark() == DecimalMark.COMMA ? withComma : withPoint;
  }
}
