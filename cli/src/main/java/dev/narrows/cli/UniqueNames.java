package dev.narrows.cli;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;

/** The names of a result's columns, for a format in which two may not be the same. */
final class UniqueNames {
  private UniqueNames() {}

  /** The second {@code id} becomes {@code id_1}. */
  static List<String> of(VectorSchemaRoot batch) {
    List<String> given = batch.getFieldVectors().stream().map(FieldVector::getName).toList();
    Set<String> reserved = new HashSet<>(given);
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (String wanted : given) {
      String name = wanted;
      if (!taken.add(wanted)) {
        for (int number = 1; !reserved.add(name); number++) {
          name = wanted + "_" + number;
        }
      }
      names.add(name);
    }
    return names;
  }
}
