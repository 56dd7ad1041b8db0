package dev.narrows.executor.function.text;

import dev.narrows.executor.function.loop.PartsWriter;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.generator.ScalarFunction;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Functions that cut a string into a list at a delimiter. */
public final class Splitting {
  private Splitting() {}

  /** As the specification's test cases have it, a NULL delimiter is one that never occurs. */
  @ScalarFunction("string_split(string, string) -> strings")
  static void split(Text text, @Nullable Text delimiter, PartsWriter parts) {
    if (delimiter == null || text.length() == 0) {
      parts.add(text.start(), text.end());
    } else if (delimiter.length() == 0) {
      addCharacters(text, null, parts);
    } else {
      addFields(text, delimiter, null, parts);
    }
  }

  /** PostgreSQL's form: empty text has no fields, and it is NULL that splits everywhere. */
  @ScalarFunction("string_to_array(string, string, string) -> strings")
  static void toArray(
      Text text, @Nullable Text delimiter, @Nullable Text nullText, PartsWriter parts) {
    if (delimiter == null) {
      addCharacters(text, nullText, parts);
    } else if (text.length() > 0) {
      addFields(text, delimiter, nullText, parts);
    }
  }

  private static void addCharacters(Text text, @Nullable Text nullText, PartsWriter parts) {
    for (int start = text.start(); start < text.end(); start = text.next(start)) {
      add(text, start, text.next(start), nullText, parts);
    }
  }

  public static void addFields(
      Text text, Text delimiter, @Nullable Text nullText, PartsWriter parts) {
    int start = text.start();
    int end;
    do {
      end = text.findDelimiter(delimiter, start);
      add(text, start, end, nullText, parts);
      start = end + delimiter.length();
    } while (end < text.end());
  }

  private static void add(
      Text text, int start, int end, @Nullable Text nullText, PartsWriter parts) {
    if (nullText != null
        && Arrays.equals(
            text.data(), start, end, nullText.data(), nullText.start(), nullText.end())) {
      parts.addNull();
    } else {
      parts.add(start, end);
    }
  }
}
