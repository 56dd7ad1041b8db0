package dev.narrows.executor.format.text;

import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Bounds;
import org.jspecify.annotations.Nullable;

/** What a column's values say of it, if they are taken as numbers with one decimal mark. */
public final class NumberEvidence {
  /** A double is never written with more digits than this, unless it has an exponent. */
  private static final int MOST_PRINTED_DIGITS = 17;

  /** With no more digits than this after the point, a long number is an amount and not a double. */
  private static final int MOST_EXACT_SCALE = 6;

  private final NumberCell cell;
  private boolean isPossible = true;
  private int wholeDigits;
  private int scale;
  private int groupMarks;
  private boolean hasFinite;
  private boolean needsDouble;
  private boolean exceedsLong;
  private boolean exceedsDouble;
  private boolean hasPlus;
  private boolean hasMinus;
  private long least = Long.MAX_VALUE;
  private long greatest = Long.MIN_VALUE;

  public NumberEvidence(Spelling.DecimalMark mark) {
    cell = new NumberCell(mark);
  }

  /** The text is not empty. Says whether it is an integer without any mark. */
  public boolean add(char[] text, int from, int to) {
    isPossible = isPossible && cell.parse(text, from, to) && !cell.hasLeadingZero;
    if (!isPossible) {
      return false;
    }
    note(cell);
    return cell.isInteger() && cell.groupMarks == 0;
  }

  /** Adds the integer that the other was just given, which reads the same under either mark. */
  public void addInteger(NumberEvidence other) {
    if (isPossible) {
      note(other.cell);
    }
  }

  private void note(NumberCell cell) {
    wholeDigits = Math.max(wholeDigits, cell.wholeDigits);
    scale = Math.max(scale, cell.scale);
    groupMarks = Math.max(groupMarks, cell.groupMarks);
    hasFinite |= cell.isFinite;
    needsDouble |= cell.hasExponent || !cell.isFinite;
    hasPlus |= cell.hasPlus;
    hasMinus |= cell.isNegative;
    if (cell.wholeDigits + cell.scale > NumberCell.DOUBLE_DIGITS && !cell.hasExponent) {
      exceedsLong |= !cell.fitsLong();
      int most = cell.scale <= MOST_EXACT_SCALE ? NumberCell.DOUBLE_DIGITS : MOST_PRINTED_DIGITS;
      exceedsDouble = exceedsDouble || cell.significantDigits() > most;
    }
    least = Math.min(least, cell.unscaled());
    greatest = Math.max(greatest, cell.unscaled());
  }

  public void merge(NumberEvidence other) {
    isPossible &= other.isPossible;
    wholeDigits = Math.max(wholeDigits, other.wholeDigits);
    scale = Math.max(scale, other.scale);
    groupMarks = Math.max(groupMarks, other.groupMarks);
    hasFinite |= other.hasFinite;
    needsDouble |= other.needsDouble;
    exceedsLong |= other.exceedsLong;
    exceedsDouble |= other.exceedsDouble;
    hasPlus |= other.hasPlus;
    hasMinus |= other.hasMinus;
    least = Math.min(least, other.least);
    greatest = Math.max(greatest, other.greatest);
  }

  public boolean isPossible() {
    return isPossible;
  }

  public boolean hasFractions() {
    return scale > 0;
  }

  public boolean hasGroups() {
    return groupMarks > 0;
  }

  /** Null unless all values are plain integers. */
  public @Nullable Bounds bounds() {
    return hasFinite && !hasGroups() && type().equals(Type.BIGINT)
        ? new Bounds(least, greatest)
        : null;
  }

  /** The type that holds every value, which may be only a string. */
  public Type type() {
    if (!isPossible || !hasFinite) {
      return Type.STRING;
    }
    boolean fitsDecimal = !needsDouble && wholeDigits + scale <= Type.Decimal.MAX_PRECISION;
    Type exact = fitsDecimal ? new Type.Decimal(Type.Decimal.MAX_PRECISION, scale) : Type.STRING;
    if (hasFractions() || needsDouble) {
      return exceedsDouble ? exact : Type.DOUBLE;
    }
    // Telephone numbers start with a plus, and never with a minus.
    if (hasPlus && !hasMinus) {
      return Type.STRING;
    }
    return exceedsLong ? exact : Type.BIGINT;
  }
}
