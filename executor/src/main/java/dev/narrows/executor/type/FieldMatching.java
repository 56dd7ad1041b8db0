package dev.narrows.executor.type;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.function.Function;

/** Pairs the fields of two schemas by name. */
public final class FieldMatching {
  private FieldMatching() {}

  /**
   * For each wanted field, its place among the others, or -1. Names that are spelled the same pair
   * up first, and the rest in any letter case. No field is used twice.
   */
  public static int[] match(List<Field> wanted, List<Field> others) {
    int[] places = new int[wanted.size()];
    Arrays.fill(places, -1);
    BitSet taken = new BitSet();
    pair(wanted, others, Field::name, places, taken);
    pair(wanted, others, field -> field.name().toLowerCase(Locale.ROOT), places, taken);
    return places;
  }

  /** The place of the field that has the name, or -1. */
  public static int find(String name, List<Field> fields) {
    return match(List.of(new Field(name, Type.STRING)), fields)[0];
  }

  private static void pair(
      List<Field> wanted,
      List<Field> others,
      Function<Field, String> name,
      int[] places,
      BitSet taken) {
    Map<String, Queue<Integer>> free = new HashMap<>();
    for (int place = 0; place < others.size(); place++) {
      if (!taken.get(place)) {
        free.computeIfAbsent(name.apply(others.get(place)), _ -> new ArrayDeque<>(1)).add(place);
      }
    }
    for (int index = 0; index < places.length; index++) {
      Queue<Integer> candidates = free.get(name.apply(wanted.get(index)));
      if (places[index] < 0 && candidates != null && !candidates.isEmpty()) {
        places[index] = candidates.remove();
        taken.set(places[index]);
      }
    }
  }
}
