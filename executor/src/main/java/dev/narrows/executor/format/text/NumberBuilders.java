package dev.narrows.executor.format.text;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.WideVector;
import java.math.BigDecimal;
import java.math.BigInteger;

/** The builders of numbers. */
final class NumberBuilders {
  private NumberBuilders() {}

  static final class Integers extends CellBuilder.Longs {
    private final int spareBits;
    private final NumberCell cell;

    Integers(int bits, NumberCell cell, MemoryBudget memory) {
      super(memory);
      spareBits = Long.SIZE - bits;
      this.cell = cell;
    }

    @Override
    public boolean add(char[] text, int from, int to) {
      boolean isLong = cell.parse(text, from, to) && cell.fitsLong();
      long value = cell.unscaled();
      addLong(value);
      return isLong && (value << spareBits) >> spareBits == value;
    }
  }

  static final class Doubles extends CellBuilder {
    private final boolean isReal;
    private final NumberCell cell;

    Doubles(boolean isReal, NumberCell cell, MemoryBudget memory) {
      super(memory);
      this.isReal = isReal;
      this.cell = cell;
    }

    @Override
    public boolean add(char[] text, int from, int to) {
      if (!cell.parse(text, from, to)) {
        return false;
      }
      double value =
          isReal && cell.isFinite ? Float.parseFloat(cell.standardText()) : cell.toDouble();
      int row = addRow();
      buffer.doubles(row + 1)[row] = value;
      return Double.isFinite(value) == cell.isFinite;
    }

    @Override
    public FlatVector build() {
      return new DoubleVector(buffer.doubles(size()), nulls());
    }
  }

  static final class Decimals extends CellBuilder {
    /** No decimal is written with more, and {@code BigDecimal} is slow on very long numbers. */
    private static final int MOST_CHARACTERS = 200;

    private final Type.Decimal type;
    private final NumberCell cell;

    Decimals(Type.Decimal type, NumberCell cell, MemoryBudget memory) {
      super(memory);
      this.type = type;
      this.cell = cell;
    }

    @Override
    public boolean add(char[] text, int from, int to) {
      if (to - from > MOST_CHARACTERS || !cell.parse(text, from, to) || !cell.isFinite) {
        return false;
      }
      int digits = cell.wholeDigits + type.scale();
      if (!cell.hasExponent
          && cell.scale <= type.scale()
          && digits <= Math.min(type.precision(), NumberCell.LONG_DIGITS)) {
        long value = cell.unscaled() * Math.powExact(10L, type.scale() - cell.scale);
        addHalves(value >> 63, value);
        return true;
      }
      BigDecimal exact =
          cell.toDouble() == 0
              ? BigDecimal.ZERO
              : new BigDecimal(cell.standardText()).movePointRight(type.scale());
      if (exact.stripTrailingZeros().scale() > 0
          || exact.precision() - exact.scale() > type.precision()) {
        return false;
      }
      BigInteger value = exact.toBigIntegerExact();
      addHalves(value.shiftRight(Long.SIZE).longValue(), value.longValue());
      return true;
    }

    @Override
    public FlatVector build() {
      return new WideVector(buffer.highs(size()), buffer.longs(size()), nulls());
    }

    private void addHalves(long high, long low) {
      int row = addRow();
      buffer.highs(row + 1)[row] = high;
      buffer.longs(row + 1)[row] = low;
    }
  }
}
