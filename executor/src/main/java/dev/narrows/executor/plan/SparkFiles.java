package dev.narrows.executor.plan;

import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Value;
import java.util.List;

/**
 * Parquet files that Spark has listed, and the table that it takes them for.
 *
 * @param dataFields the columns that are looked for in the files
 * @param partitionFields those whose values the folders give
 */
public record SparkFiles(
    List<Field> dataFields,
    List<Field> partitionFields,
    List<Folder> folders,
    List<Split> splits,
    SparkRules rules) {

  /** An absolute path, and a value for each partition field. */
  public record Folder(String path, List<Value> partitionValues) {}

  /**
   * A range of bytes in a file.
   *
   * @param folder its place among the folders
   * @param fileSize the size that Spark saw
   */
  public record Split(int folder, String fileName, long fileSize, long start, long end) {}

  /** What to call the table in messages. */
  public String name() {
    return folders.isEmpty()
        ? "no files"
        : "'" + folders.getFirst().path() + (folders.size() > 1 ? "', ..." : "'");
  }
}
