package dev.narrows.executor.function.nested;

import static dev.narrows.executor.function.nested.ElementPicker.ABSENT;

import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Looks for each row's wanted value among some elements. A NULL matches nothing. */
public final class ElementSearch {
  private final FlatVector values;
  private final int @Nullable [] codes;
  private final FlatVector wanted;

  public ElementSearch(Vector elements, FlatVector wanted) {
    this.wanted = wanted;
    codes = elements instanceof DictionaryVector coded ? coded.codes() : null;
    values =
        elements instanceof DictionaryVector coded
            ? coded.dictionary().values()
            : (FlatVector) elements;
  }

  /** The first match among so many positions, a step apart, or {@link ElementPicker#ABSENT}. */
  public int find(int row, int first, int count, int step) {
    if (!wanted.isNull(row)) {
      for (int index = 0, position = first; index < count; index++, position += step) {
        if (isWanted(codes == null ? position : codes[position], row)) {
          return position;
        }
      }
    }
    return ABSENT;
  }

  /** Most values are integers or short strings, which a word or two tell apart. */
  private boolean isWanted(int index, int row) {
    if (values instanceof LongVector left && wanted instanceof LongVector right) {
      return left.values()[index] == right.values()[row] && !left.isNull(index);
    }
    if (values instanceof BytesVector left && wanted instanceof BytesVector right) {
      int length = right.lengths()[row];
      return left.lengths()[index] == length
          && !left.isNull(index)
          && Bytes.equal(
              left.data(), left.starts()[index], right.data(), right.starts()[row], length);
    }
    return ValueOrder.same(values, index, wanted, row);
  }
}
