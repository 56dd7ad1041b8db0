package dev.narrows.translator.sql.syntax;

import dev.narrows.extensions.proto.ReadOptions;
import dev.narrows.translator.sql.FileReference;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * Carries {@code FROM 'path'} through Calcite's grammar, which has no string there, as the name of
 * a table in a schema of our own. The names and values of its options follow as further parts.
 */
public final class FileReferences {
  static final String SCHEMA = "(files)";

  /** No name can be empty, so each option's value starts with this. */
  static final String VALUE_MARK = "=";

  private FileReferences() {}

  /** What the name of a table stands for, if it was written as a string or a call that has one. */
  public static @Nullable FileReference of(SqlIdentifier table) {
    List<String> names = table.names;
    if (names.size() % 2 != 0 || !names.getFirst().equals(SCHEMA)) {
      return null;
    }
    ReadOptions.Builder options = ReadOptions.newBuilder();
    for (int name = 2; name < names.size(); name += 2) {
      String value = names.get(name + 1).substring(VALUE_MARK.length());
      options.addOptionsBuilder().setName(names.get(name)).setValue(value);
    }
    String location = names.get(1);
    // Other engines can run a plan that says so.
    if (names.size() == 2 && location.toLowerCase(Locale.ROOT).endsWith(".parquet")) {
      options.addOptionsBuilder().setName("format").setValue("parquet");
    }
    return new FileReference(location, options.build());
  }
}
