package dev.narrows.executor.format.text;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import java.nio.charset.Charset;

/** Builds a column of a flat type from the texts of its values. Nothing is rounded to fit. */
public abstract class CellBuilder extends ColumnBuilder {
  CellBuilder(MemoryBudget memory) {
    super(memory);
  }

  /** The charset turns the characters of a cell into UTF-8. */
  public static CellBuilder of(Type type, Spelling spelling, Charset charset, MemoryBudget memory) {
    NumberCell number = new NumberCell(spelling.mark());
    return switch (type) {
      case Type.Simple.STRING -> new StringsBuilder(charset, memory);
      case Type.Simple.BOOLEAN -> new Booleans(memory);
      case Type.Simple.TINYINT -> new NumberBuilders.Integers(Byte.SIZE, number, memory);
      case Type.Simple.SMALLINT -> new NumberBuilders.Integers(Short.SIZE, number, memory);
      case Type.Simple.INTEGER -> new NumberBuilders.Integers(Integer.SIZE, number, memory);
      case Type.Simple.BIGINT -> new NumberBuilders.Integers(Long.SIZE, number, memory);
      case Type.Simple.REAL, Type.Simple.DOUBLE ->
          new NumberBuilders.Doubles(type.equals(Type.REAL), number, memory);
      case Type.Decimal decimal -> new NumberBuilders.Decimals(decimal, number, memory);
      case Type.Simple.DATE -> new TimesBuilder(type, spelling.order(), memory);
      case Type.Time _, Type.Timestamp _ -> new TimesBuilder(type, spelling.order(), memory);
      default -> throw QueryException.unsupported("Reading text as " + type);
    };
  }

  /** One for true and zero for false, in any letter case, and else -1. */
  public static int truth(char[] text, int from, int to) {
    String word = to - from == 4 ? "true" : "false";
    for (int index = 0; index < word.length(); index++) {
      if (to - from != word.length() || (text[from + index] | ' ') != word.charAt(index)) {
        return -1;
      }
    }
    return word.length() == 4 ? 1 : 0;
  }

  /** Says whether the text is a value of the type. Only that of a string may be empty. */
  public abstract boolean add(char[] text, int from, int to);

  /** The types that are held in longs. */
  abstract static class Longs extends CellBuilder {
    Longs(MemoryBudget memory) {
      super(memory);
    }

    final void addLong(long value) {
      int row = addRow();
      buffer.longs(row + 1)[row] = value;
    }

    @Override
    public FlatVector build() {
      return new LongVector(buffer.longs(size()), nulls());
    }
  }

  private static final class Booleans extends Longs {
    Booleans(MemoryBudget memory) {
      super(memory);
    }

    @Override
    public boolean add(char[] text, int from, int to) {
      int value = to - from == 1 ? "01".indexOf(text[from]) : truth(text, from, to);
      addLong(value);
      return value >= 0;
    }
  }
}
