package dev.narrows.executor.scan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the partitions that Hive's {@code key=value} folders give a table. */
final class PartitionFolders {
  private record Folder(String key, String value) {}

  private PartitionFolders() {}

  /** A table without such folders has one partition, and no columns. */
  static Partitions of(String table, List<FoundFile> files, MemoryBudget memory) {
    FoundFile first = files.getFirst();
    Map<String, Folder> keys = parse(first);
    Map<List<String>, Integer> numbers = new HashMap<>();
    List<Map<String, Folder>> rows = new ArrayList<>();
    for (FoundFile file : files) {
      if (numbers.putIfAbsent(file.partitions(), rows.size()) == null) {
        rows.add(parse(file));
        if (!rows.getLast().keySet().equals(keys.keySet())) {
          throw new QueryException(
              ErrorCode.SCHEMA_MISMATCH,
              "The folders of the table %s disagree: %s is partitioned by %s, but %s by %s"
                  .formatted(
                      table,
                      first.address(),
                      describe(keys),
                      file.address(),
                      describe(rows.getLast())));
        }
      }
    }
    List<Field> fields = new ArrayList<>();
    List<PartitionValues> columns = new ArrayList<>();
    keys.forEach(
        (key, folder) -> {
          columns.add(
              PartitionValues.infer(
                  rows.stream().map(row -> Objects.requireNonNull(row.get(key)).value()).toList()));
          fields.add(new Field(folder.key(), columns.getLast().type()));
        });
    return new Partitions(
        fields,
        IntStream.range(0, rows.size())
            .mapToObj(row -> columns.stream().map(column -> column.values().get(row)).toList())
            .toList(),
        files.stream().map(FoundFile::partitions).mapToInt(numbers::get).toArray(),
        memory);
  }

  /** By their keys in lower case, the outermost first. */
  private static Map<String, Folder> parse(FoundFile file) {
    Map<String, Folder> folders = new LinkedHashMap<>();
    for (String name : file.partitions()) {
      if (name.indexOf('\uFFFD') >= 0) {
        throw new QueryException(
            ErrorCode.UNREADABLE_FILE,
            "The name of the folder %s is not valid text in this process's locale".formatted(name));
      }
      int equals = name.indexOf('=');
      Folder folder =
          new Folder(Location.unescape(name.substring(0, equals)), name.substring(equals + 1));
      Folder earlier = folders.putIfAbsent(folder.key().toLowerCase(Locale.ROOT), folder);
      if (earlier != null && !earlier.value().equals(folder.value())) {
        throw new QueryException(
            ErrorCode.SCHEMA_MISMATCH,
            "The folders of %s give %s two values".formatted(file.address(), folder.key()));
      }
    }
    return folders;
  }

  private static String describe(Map<String, Folder> folders) {
    return folders.isEmpty()
        ? "nothing"
        : folders.values().stream().map(Folder::key).collect(Collectors.joining(", "));
  }
}
