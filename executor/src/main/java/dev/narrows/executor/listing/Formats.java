package dev.narrows.executor.listing;

import com.google.common.collect.ImmutableMap;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ByteSource;
import dev.narrows.executor.format.FileContents;
import dev.narrows.executor.format.FileFormat;
import dev.narrows.executor.format.arrow.ArrowFormat;
import dev.narrows.executor.format.csv.CsvFormat;
import dev.narrows.executor.format.json.JsonFormat;
import dev.narrows.executor.format.orc.OrcFormat;
import dev.narrows.executor.format.parquet.ParquetFormat;
import dev.narrows.executor.plan.FileOptions;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The file formats that tables may have. */
public final class Formats {
  static final String DELTA = "delta";

  private static final Map<String, FileFormat> BY_NAME =
      ImmutableMap.of(
          "parquet", new ParquetFormat(),
          "csv", CsvFormat.CSV,
          "tsv", CsvFormat.TSV,
          "json", new JsonFormat(),
          "orc", new OrcFormat(),
          "arrow", new ArrowFormat());

  private static final Map<String, FileFormat> BY_EXTENSION = new HashMap<>();

  static {
    BY_NAME.values().forEach(own -> own.extensions().forEach(end -> BY_EXTENSION.put(end, own)));
  }

  private Formats() {}

  /** Goes by the options, then by the file's name, and then by its first bytes, as for Hive's. */
  public static FileContents open(String name, ByteSource file, FileOptions options)
      throws IOException {
    FileFormat format = of(name, file, options);
    options.requireOnly(format.name(), format.options());
    return format.open(file, options);
  }

  /** The format that the options name, which may be Delta's. */
  static Optional<String> given(FileOptions options) {
    return options.choice(
        FileOptions.FORMAT,
        Stream.concat(BY_NAME.keySet().stream(), Stream.of(DELTA)).toArray(String[]::new));
  }

  /** Files of another format are more likely a description of a table than rows of it. */
  static void requireOne(List<FoundFile> files) {
    Map<String, FoundFile> examples = new TreeMap<>();
    for (FoundFile file : files) {
      FileFormat format = byExtension(file.address().fileName());
      if (format != null) {
        examples.putIfAbsent(format.name(), file);
      }
    }
    if (examples.size() > 1) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "A table's files must have one format, but it has %s. Choose with a glob such as '**/*.%s'."
              .formatted(
                  examples.values().stream()
                      .map(file -> file.address().toString())
                      .collect(Collectors.joining(" and ")),
                  examples.keySet().iterator().next()));
    }
  }

  /** The name without a format's extension, if it has one. */
  static String stem(String name) {
    return name.substring(0, name.length() - extension(name).length());
  }

  static @Nullable FileFormat byExtension(String name) {
    return BY_EXTENSION.get(extension(name));
  }

  private static FileFormat of(String name, ByteSource file, FileOptions options)
      throws IOException {
    FileFormat named = byExtension(name);
    FileFormat given = given(options).map(BY_NAME::get).orElse(named);
    if (given != null) {
      // The name may say more, as that of a TSV file does.
      return named != null && named.name().equals(given.name()) && given.equals(CsvFormat.CSV)
          ? named
          : given;
    }
    for (FileFormat format : BY_NAME.values()) {
      if (format.recognizes(file)) {
        return format;
      }
    }
    throw new QueryException(
        ErrorCode.UNSUPPORTED,
        "neither its name nor its first bytes tell its format. Give that, as with read_csv or"
            + " read_json. To leave it out of a folder, name the files with a glob such as"
            + " '**/*.parquet'.");
  }

  /** In lower case, with that of any compression. Empty if it is no format's. */
  private static String extension(String name) {
    int last = name.lastIndexOf('.');
    for (int dot : new int[] {last, name.lastIndexOf('.', last - 1)}) {
      String extension = dot < 0 ? "" : name.substring(dot).toLowerCase(Locale.ROOT);
      if (BY_EXTENSION.containsKey(extension)) {
        return extension;
      }
    }
    return "";
  }
}
