package dev.narrows.executor.plan;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.util.List;

/**
 * The tables that a plan may name. A table is given as it is now, and is usually the same object
 * for as long as its files stay the same.
 */
public interface Catalog {
  /** Lists the tables as they are now, without opening any. */
  List<String> tableNames();

  /** The name matches in any letter case unless that is ambiguous. */
  Table table(String name);

  /** Files have no schemas, so a name of several parts can only be one with dots in it. */
  default Table table(List<String> name) {
    return table(String.join(".", name));
  }

  /** The rows of all the locations, one after another. */
  Table files(List<Location> locations);

  /** Just these ranges of files, with the columns and values that Spark gives them. */
  Table files(SparkFiles files);

  /** The rows that were sent with the plan, at this position. */
  default Table input(int index) {
    throw new QueryException(
        ErrorCode.TABLE_NOT_FOUND,
        "The plan reads input %d, which was not sent with it".formatted(index));
  }
}
