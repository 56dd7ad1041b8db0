package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.PageBuilder;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The form in which a table holds its keys. A string key that arrives with a dictionary is held as
 * {@link StringNumbers}, and leaves with a dictionary again. An empty table may change its form.
 */
final class TableKeys {
  private final List<PhysicalType> types;
  private final MemoryBudget memory;
  private final VectorBuffer[] flattened;
  private final @Nullable StringNumbers[] numbers;
  private MemoryBudget numbersMemory;
  private MemoryBudget storedMemory;
  private GroupKeys stored;

  TableKeys(List<Type> keyTypes, MemoryBudget memory) {
    this.memory = memory;
    types = keyTypes.stream().map(Type::physical).toList();
    flattened = VectorBuffer.array(types.size(), memory);
    numbers = new StringNumbers[types.size()];
    numbersMemory = memory.part();
    storedMemory = memory.part();
    stored = new GroupKeys(types, storedMemory);
  }

  GroupKeys stored() {
    return stored;
  }

  long bytes() {
    return stored.byteCount() + numbersMemory.reserved();
  }

  /** Whether the batch has a dictionary for a key that is held as strings. */
  boolean couldNumberMore(Batch batch) {
    for (int key = 0; key < numbers.length; key++) {
      if (numbers[key] == null && isCoded(batch, key)) {
        return true;
      }
    }
    return false;
  }

  /** The batch's keys, in the table's form. */
  FlatVector[] of(Batch batch) {
    if (stored.count() == 0) {
      adaptTo(batch);
    }
    FlatVector[] columns = new FlatVector[numbers.length];
    for (int key = 0; key < columns.length; key++) {
      StringNumbers numbering = numbers[key];
      columns[key] =
          numbering == null
              ? batch.column(key).flatten(batch.size(), flattened[key])
              : numbering.of(batch.column(key), batch.size());
    }
    return columns;
  }

  /** The likely bounds of the keys in the table's form, given those of their values. */
  List<Bounds> likelyBounds(List<Bounds> ofValues) {
    List<Bounds> bounds = new ArrayList<>();
    for (int key = 0; key < numbers.length; key++) {
      StringNumbers numbering = numbers[key];
      bounds.add(numbering == null ? ofValues.get(key) : numbering.likelyBounds());
    }
    return bounds;
  }

  Vector gather(int key, Selection groupIds, VectorBuffer buffer) {
    FlatVector held = stored.column(key).gather(groupIds, buffer);
    StringNumbers numbering = numbers[key];
    return numbering == null
        ? held
        : numbering.decode(((LongVector) held).values(), groupIds.size(), buffer);
  }

  /** Numbers outlast the groups while they are few, so that no entry is looked up again. */
  private void adaptTo(Batch batch) {
    boolean changed = numbersMemory.reserved() > PageBuilder.targetBytes(memory);
    if (changed) {
      Arrays.fill(numbers, null);
      numbersMemory.close();
      numbersMemory = memory.part();
    }
    List<PhysicalType> form = new ArrayList<>(types);
    for (int key = 0; key < numbers.length; key++) {
      if (numbers[key] == null && isCoded(batch, key)) {
        numbers[key] = new StringNumbers(numbersMemory);
        changed = true;
      }
      if (numbers[key] != null) {
        form.set(key, PhysicalType.LONG);
      }
    }
    if (changed) {
      storedMemory.close();
      storedMemory = memory.part();
      stored = new GroupKeys(form, storedMemory);
    }
  }

  private boolean isCoded(Batch batch, int key) {
    return types.get(key) == PhysicalType.BYTES && batch.column(key) instanceof DictionaryVector;
  }
}
