package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.text.Searching;
import dev.narrows.executor.vector.Bytes;
import dev.narrows.generator.ScalarFunction;

/** Functions that look into a string or binary. */
final class Positions {
  private Positions() {}

  @ScalarFunction("spark_locate(string, string, i32) -> i32")
  static long locate(Text part, Text text, long start) {
    if (start < 1 || part.length() == 0) {
      return start < 1 ? 0 : 1;
    }
    int found = text.find(part, text.skip(text.start(), start - 1));
    return found < 0 ? 0 : text.codePointsBefore(found) + 1L;
  }

  /** The number of the first field that is the item, in a list with commas between its fields. */
  @ScalarFunction("spark_find_in_set(string, string) -> i32")
  static long findInSet(Text item, Text list) {
    int number = 1;
    int start = list.start();
    for (int end = start; end <= list.end(); end++) {
      if (end == list.end() || list.data()[end] == ',') {
        if (end - start == item.length()
            && Bytes.equal(list.data(), start, item.data(), item.start(), item.length())) {
          return number;
        }
        number++;
        start = end + 1;
      }
    }
    return 0;
  }

  @ScalarFunction("spark_starts_with(binary, binary) -> boolean")
  static boolean startsWith(Text bytes, Text prefix) {
    return Searching.startsWith(bytes, prefix);
  }

  @ScalarFunction("spark_ends_with(binary, binary) -> boolean")
  static boolean endsWith(Text bytes, Text suffix) {
    return Searching.endsWith(bytes, suffix);
  }

  @ScalarFunction("spark_contains(binary, binary) -> boolean")
  static boolean contains(Text bytes, Text part) {
    return Searching.contains(bytes, part);
  }

  /** The choice of {@code elt}, which must be one of so many. */
  @ScalarFunction("spark_require_choice(i32, i32) -> i32")
  static long requireChoice(long choice, long count, Failures failures) {
    return choice >= 1 && choice <= count ? choice : failures.fail(Failure.DOMAIN);
  }

  /** The result of {@code levenshtein} with a threshold. */
  @ScalarFunction("spark_within(i32, i32) -> i32")
  static long within(long distance, long threshold) {
    return distance <= threshold ? distance : -1;
  }
}
