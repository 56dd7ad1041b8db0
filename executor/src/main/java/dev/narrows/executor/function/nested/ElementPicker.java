package dev.narrows.executor.function.nested;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;

/** Gathers elements by their positions, and NULL where there is none. */
public final class ElementPicker {
  public static final int ABSENT = -1;

  private final FlatVector oneNull;
  private final VectorBuffer flags;
  private final VectorBuffer result;

  public ElementPicker(Type element, MemoryBudget memory) {
    oneNull = VectorBuilder.repeat(element, Value.NULL, 1, memory);
    flags = new VectorBuffer(memory);
    result = new VectorBuffer(memory);
  }

  /**
   * Rows without an element gather another row's, and are then made NULL. It changes the positions.
   */
  public FlatVector pick(Vector elements, int[] positions, int size) {
    int standIn = ABSENT;
    for (int row = 0; row < size; row++) {
      standIn = Math.max(standIn, positions[row]);
    }
    boolean[] absent = flags.nulls(size);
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
