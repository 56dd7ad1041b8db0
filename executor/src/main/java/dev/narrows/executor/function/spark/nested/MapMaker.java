package dev.narrows.executor.function.spark.nested;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.DoubleVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;

/** Makes maps of lists of entries. A NULL entry gives NULL, and a NULL key is an error. */
final class MapMaker implements Kernel {
  /** What equal keys lead to. */
  enum Duplicates {
    ERROR,
    /** The last value, at the place of the first key. */
    LAST
  }

  /** When a key of -0.0 becomes 0.0. */
  enum Zeros {
    ALWAYS,
    /** Only in a map that had equal keys: Spark keeps the arrays that it is given, if it can. */
    IF_REBUILT
  }

  private final Duplicates duplicates;
  private final Zeros zeros;
  private final ElementSet set;
  private final Picks keys;
  private final Picks values;
  private final VectorBuffer flattened;
  private final VectorBuffer buffer;

  MapMaker(Type.MapOf type, Duplicates duplicates, Zeros zeros, MemoryBudget memory) {
    this.duplicates = duplicates;
    this.zeros = zeros;
    set = new ElementSet(memory);
    keys = new Picks(type.key(), memory);
    values = new Picks(type.value(), memory);
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    FlatLists entries = FlatLists.of(arguments[0], size, flattened);
    Vector[] fields = ((StructVector) entries.elements()).fields();
    FlatVector givenKeys = fields[0].flatten(entries.elementCount(), buffer.child(0));
    set.open(givenKeys, entries.elementCount());
    keys.open(size);
    values.open(size);
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      nulls[row] = arguments[0].isNull(row) || Searches.holdsNull(entries.lists(), row);
      if (!nulls[row]) {
        pick(entries, givenKeys, row);
      }
      keys.endRow(row);
      values.endRow(row);
    }
    ListVector keyLists = keys.from(givenKeys, nulls);
    if (keyLists.elements() instanceof DoubleVector gathered) {
      normalize(gathered.values(), keyLists, entries, size);
    }
    return Zips.ofFields(keyLists, values.from(fields[1], nulls));
  }

  private void pick(FlatLists entries, FlatVector givenKeys, int row) {
    set.clear(entries.length(row));
    for (int position = entries.start(row); position < entries.end(row); position++) {
      if (givenKeys.isNull(position)) {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A map's key is NULL");
      }
      if (set.add(position)) {
        keys.add(position);
        values.add(position);
      } else if (duplicates == Duplicates.LAST) {
        values.set(set.find(position), position);
      } else {
        throw new QueryException(ErrorCode.INVALID_VALUE, "A map has a key twice");
      }
    }
  }

  private void normalize(double[] floats, ListVector keyLists, FlatLists entries, int size) {
    for (int row = 0; row < size; row++) {
      int length = keyLists.length(row);
      if (zeros == Zeros.ALWAYS || length < entries.length(row)) {
        int start = keyLists.starts()[row];
        for (int position = start; position < start + length; position++) {
          floats[position] += 0.0;
        }
      }
    }
  }
}
