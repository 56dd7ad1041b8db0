package dev.narrows.executor.vector;

/** Estimates the memory that a copy of some rows would take, however much they share now. */
public final class ValueSizes {
  private ValueSizes() {}

  public static long of(Vector vector, int from, int to) {
    long total = (long) (to - from) * Long.BYTES;
    switch (vector) {
      case LongVector _, DoubleVector _ -> {}
      case WideVector _ -> total *= 2;
      case BytesVector strings -> {
        for (int row = from; row < to; row++) {
          total += strings.isNull(row) ? 0 : strings.lengths()[row];
        }
      }
      case ListVector lists -> {
        // Lists mostly follow each other, and are then measured as one.
        int start = 0;
        int end = 0;
        for (int row = from; row < to; row++) {
          if (lists.starts()[row] != end && lists.length(row) > 0) {
            total += of(lists.elements(), start, end);
            start = lists.starts()[row];
            end = start;
          }
          end += lists.length(row);
        }
        total += of(lists.elements(), start, end);
      }
      case StructVector structs -> {
        for (Vector field : structs.fields()) {
          total += of(field, from, to);
        }
      }
      case DictionaryVector(int[] codes, Dictionary dictionary)
          when dictionary.values() instanceof BytesVector strings -> {
        total *= 2;
        for (int row = from; row < to; row++) {
          total += strings.isNull(codes[row]) ? 0 : strings.lengths()[codes[row]];
        }
      }
      case DictionaryVector(int[] codes, Dictionary dictionary) -> {
        for (int row = from; row < to; row++) {
          total += of(dictionary.values(), codes[row], codes[row] + 1);
        }
      }
    }
    return total;
  }
}
