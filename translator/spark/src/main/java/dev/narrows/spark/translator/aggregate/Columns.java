package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;

/** The things that one relation computes, each once, which are its fields after some others. */
public final class Columns<T> {
  private final int first;
  private final Map<T, Integer> positions = new LinkedHashMap<>();

  public Columns(int first) {
    this.first = first;
  }

  /** The field that holds the thing's value. */
  public Term add(T computed, DataType type) {
    return Terms.field(positions.computeIfAbsent(computed, unused -> width()), type);
  }

  public List<T> computed() {
    return List.copyOf(positions.keySet());
  }

  /** The number of fields, with those that come before. */
  public int width() {
    return first + positions.size();
  }
}
