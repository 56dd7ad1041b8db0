package dev.narrows.executor.function.nested;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.ValueOrder;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds one element of each list, or one value of each map. Where there is none, it is NULL. */
final class ElementLookup {
  private static final int ABSENT = -1;

  private final FlatVector oneNull;
  private final VectorBuffer found;
  private final VectorBuffer result;

  ElementLookup(Type element, MemoryBudget memory) {
    oneNull = VectorBuilder.repeat(element, Value.NULL, 1, memory);
    found = new VectorBuffer(memory);
    result = new VectorBuffer(memory);
  }

  /** An index counts from 1, or from the end if it is negative. */
  FlatVector byIndex(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    LongVector indexes = (LongVector) arguments[1];
    int[] positions = found.codes(size);
    for (int row = 0; row < size; row++) {
      long index = indexes.values()[row];
      int length = lists.length(row);
      long offset = index < 0 ? length + index : index - 1;
      boolean present = !indexes.isNull(row) && offset >= 0 && offset < length;
      positions[row] = present ? lists.starts()[row] + (int) offset : ABSENT;
    }
    return pick(lists.elements(), positions, size);
  }

  /** Of equal keys the last counts, as Parquet's specification says. */
  FlatVector byLastKey(FlatVector[] arguments, int size) {
    return byKey(arguments, size, -1);
  }

  /** Of equal keys the first counts, as in Spark. */
  FlatVector byFirstKey(FlatVector[] arguments, int size) {
    return byKey(arguments, size, 1);
  }

  private FlatVector byKey(FlatVector[] arguments, int size, int step) {
    ListVector maps = (ListVector) arguments[0];
    FlatVector wanted = arguments[1];
    Vector[] entries = ((StructVector) maps.elements()).fields();
    int[] codes = entries[0] instanceof DictionaryVector coded ? coded.codes() : null;
    FlatVector keys =
        entries[0] instanceof DictionaryVector coded
            ? coded.dictionary().values()
            : (FlatVector) entries[0];
    int[] positions = found.codes(size);
    for (int row = 0; row < size; row++) {
      positions[row] = wanted.isNull(row) ? ABSENT : find(maps, keys, codes, wanted, row, step);
    }
    return pick(entries[1], positions, size);
  }

  private static int find(
      ListVector maps,
      FlatVector keys,
      int @Nullable [] codes,
      FlatVector wanted,
      int row,
      int step) {
    int start = maps.starts()[row];
    int end = start + maps.length(row);
    for (int entry = step > 0 ? start : end - 1; entry >= start && entry < end; entry += step) {
      if (isSame(keys, codes == null ? entry : codes[entry], wanted, row)) {
        return entry;
      }
    }
    return ABSENT;
  }

  /** Most keys are short strings, which their lengths or a word or two tell apart. */
  private static boolean isSame(FlatVector keys, int key, FlatVector wanted, int row) {
    if (keys instanceof BytesVector left
        && wanted instanceof BytesVector right
        && !left.isNull(key)) {
      int length = right.lengths()[row];
      return left.lengths()[key] == length
          && Bytes.equal(
              left.data(), left.starts()[key], right.data(), right.starts()[row], length);
    }
    return ValueOrder.same(keys, key, wanted, row);
  }

  /** Rows without an element gather another row's, and are then made NULL. */
  private FlatVector pick(Vector elements, int[] positions, int size) {
    int standIn = ABSENT;
    for (int row = 0; row < size; row++) {
      standIn = Math.max(standIn, positions[row]);
    }
    boolean[] absent = found.nulls(size);
    boolean anyAbsent = false;
    for (int row = 0; row < size; row++) {
      absent[row] = positions[row] == ABSENT;
      anyAbsent |= absent[row];
      positions[row] = absent[row] ? Math.max(standIn, 0) : positions[row];
    }
    Vector source = standIn == ABSENT ? oneNull : elements;
    Vector gathered = source.gather(Selection.unordered(positions, size), result);
    return anyAbsent ? withNulls(gathered, absent, size, result) : gathered.flatten(size, result);
  }

  /** The vector is one that was gathered into the buffer. */
  private static FlatVector withNulls(
      Vector vector, boolean[] absent, int size, VectorBuffer buffer) {
    FlatVector flat = vector.flatten(size, buffer);
    boolean[] nulls = buffer.nulls(size);
    for (int row = 0; row < size; row++) {
      nulls[row] = absent[row] || flat.isNull(row);
    }
    if (!(flat instanceof StructVector structs)) {
      return flat.withNulls(nulls);
    }
    Vector[] fields = new Vector[structs.fields().length];
    Arrays.setAll(
        fields, field -> withNulls(structs.fields()[field], absent, size, buffer.child(field)));
    return new StructVector(fields, nulls);
  }
}
