package dev.narrows.executor.plan;

import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Value;
import java.util.List;

/**
 * Files that Spark has listed, and the table that it takes them for.
 *
 * @param dataFields the columns that are looked for in the files
 * @param partitionFields those whose values the folders give
 * @param handle names the reader of the folders that are not local
 */
public record SparkFiles(
    List<Field> dataFields,
    List<Field> partitionFields,
    List<Folder> folders,
    List<Split> splits,
    SparkRules rules,
    String handle) {

  /** An absolute path or else a URI, and a value for each partition field. */
  public record Folder(String path, List<Value> partitionValues) {
    public boolean isLocal() {
      return path.startsWith("/");
    }
  }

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
