package dev.narrows.executor.format.text;

import com.google.common.collect.Lists;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.Type;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** What can be decided of a table's text files only once all have been surveyed. */
public final class TextTable {
  /**
   * What one file has to say.
   *
   * @param given the columns whose types the options give, which the file may lack
   * @param assumedPoints the columns such as 1.234, whose point was taken for a decimal point
   */
  public record Notes(List<Field> given, boolean hasDecimalComma, List<String> assumedPoints) {}

  private TextTable() {}

  /** The columns that stay text, because one file assumes what another disproves. */
  public static List<Field> disputed(List<TextContents> files) {
    if (files.stream().noneMatch(file -> file.notes().hasDecimalComma())) {
      return List.of();
    }
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    files.forEach(file -> names.addAll(file.notes().assumedPoints()));
    return names.stream().map(name -> new Field(name, Type.STRING)).toList();
  }

  /** Fails if there are no columns, or if the options name one that no file has. */
  public static void check(String table, List<Field> columns, List<TextContents> files) {
    if (columns.isEmpty()) {
      throw new QueryException(
          ErrorCode.UNREADABLE_FILE, "The table " + table + " has no columns: it is empty");
    }
    for (Field given : files.getFirst().notes().given()) {
      if (FieldMatching.find(given.name(), columns) < 0) {
        throw new QueryException(
            ErrorCode.COLUMN_NOT_FOUND,
            "The option types names the column %s, but %s has %s"
                .formatted(given.name(), table, Lists.transform(columns, Field::name)));
      }
    }
  }
}
