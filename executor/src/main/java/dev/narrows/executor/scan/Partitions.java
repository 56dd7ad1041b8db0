package dev.narrows.executor.scan;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.DictionaryVector;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns that are the same throughout a file, with a row for each partition of a table. */
final class Partitions {
  private final List<Field> fields;
  private final int count;
  private final int[] numbers;
  private final List<Vector> columns = new ArrayList<>();

  /**
   * A table that is not partitioned has no such fields.
   *
   * @param numbers the row of each of the table's files
   */
  Partitions(List<Field> fields, List<List<Value>> rows, int[] numbers, MemoryBudget memory) {
    this.fields = fields;
    this.count = rows.size();
    this.numbers = numbers;
    for (Field field : fields) {
      int key = columns.size();
      columns.add(vector(field.type(), rows.stream().map(row -> row.get(key)).toList(), memory));
    }
  }

  List<Field> fields() {
    return fields;
  }

  int count() {
    return count;
  }

  /** The partition of the file at this place among the table's. */
  int numberOf(int file) {
    return numbers[file];
  }

  /** The value of one of the fields in each partition. */
  Vector column(int key) {
    return columns.get(key);
  }

  /** Strings get one dictionary for the whole table, so that grouping by them needs no hashing. */
  private static Vector vector(Type type, List<Value> values, MemoryBudget memory) {
    VectorBuilder builder = new VectorBuilder(type, memory);
    if (!type.equals(Type.STRING)) {
      values.forEach(builder::append);
      return builder.build();
    }
    Map<Value, Integer> entries = new LinkedHashMap<>();
    values.forEach(value -> entries.putIfAbsent(value, entries.size()));
    entries.keySet().forEach(builder::append);
    int[] codes = values.stream().mapToInt(entries::get).toArray();
    return new DictionaryVector(codes, new Dictionary(builder.build(), entries.size()));
  }
}
