package dev.narrows.executor.operator.sort;

import dev.narrows.executor.operator.store.DictionaryOrder;
import dev.narrows.executor.operator.store.StoredColumn;
import dev.narrows.executor.operator.store.StoredDoubles;
import dev.narrows.executor.operator.store.StoredIntegers;
import dev.narrows.executor.operator.store.StoredStrings;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.WideVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Some bits of a sort key, as an unsigned number that is zero for a NULL. */
record KeyField(StoredColumn column, int bits, boolean inverted, Reader reader) {
  /** Computes the field for the values of a vector, whatever it is for their NULLs. */
  interface Reader {
    void read(Vector values, int size, long[] fields);
  }

  /** The fields of a key, apart from the bytes of strings that seldom repeat. */
  static List<KeyField> of(SortKey key, StoredColumn column) {
    List<KeyField> fields = new ArrayList<>();
    if (column.mayHaveNulls()) {
      fields.add(
          new KeyField(
              column, 1, !key.nullsFirst(), (_, size, ones) -> Arrays.fill(ones, 0, size, 1)));
    }
    boolean inverted = key.descending();
    switch (column) {
      case StoredIntegers integers when integers.bounds().isPresent() -> {
        Bounds bounds = integers.bounds().get();
        Reader offsets =
            (values, size, target) ->
                subtract(((LongVector) values).values(), bounds.minimum(), size, target);
        fields.add(new KeyField(column, bounds.bits(), inverted, offsets));
      }
      case StoredIntegers _ -> {
        Reader highs =
            (values, size, target) ->
                subtract(((WideVector) values).highs(), Long.MIN_VALUE, size, target);
        Reader lows =
            (values, size, target) -> subtract(((WideVector) values).lows(), 0, size, target);
        fields.add(new KeyField(column, Long.SIZE, inverted, highs));
        fields.add(new KeyField(column, Long.SIZE, inverted, lows));
      }
      case StoredDoubles _ ->
          fields.add(new KeyField(column, Long.SIZE, inverted, KeyField::readDoubles));
      case StoredStrings strings ->
          strings.order().ifPresent(order -> fields.add(ranked(column, order, inverted)));
    }
    fields.removeIf(field -> field.bits == 0);
    return fields;
  }

  private static KeyField ranked(StoredColumn column, DictionaryOrder order, boolean inverted) {
    Reader reader =
        (values, size, target) ->
            Selection.unordered(((DictionaryVector) values).codes(), size)
                .gather(order.ranks(), target);
    return new KeyField(column, new Bounds(0, order.highest()).bits(), inverted, reader);
  }

  private static void subtract(long[] values, long base, int size, long[] fields) {
    for (int row = 0; row < size; row++) {
      fields[row] = values[row] - base;
    }
  }

  private static void readDoubles(Vector vector, int size, long[] fields) {
    double[] values = ((DoubleVector) vector).values();
    for (int row = 0; row < size; row++) {
      fields[row] = DoubleVector.orderedBits(values[row]) - Long.MIN_VALUE;
    }
  }
}
