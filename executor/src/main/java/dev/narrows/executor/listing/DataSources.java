package dev.narrows.executor.listing;

import dev.narrows.executor.plan.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where tables are, and what else a query may read.
 *
 * @param directory each file or folder in it is a table
 * @param tables more tables by their names. Relative paths start at the working directory.
 * @param allowed more files and folders that queries may read by their paths
 * @param restricted if false, queries read whatever this process can, and their relative paths
 *     start at the working directory
 * @param lender gives the store that a handle in a scan of Spark's stands for
 */
public record DataSources(
    @Nullable Path directory,
    Map<String, Location> tables,
    List<Path> allowed,
    boolean restricted,
    @Nullable Function<String, FileStore> lender) {
  /** No table, and nothing that may be read. */
  public static final DataSources NONE = new DataSources(null, Map.of(), List.of(), true, null);

  public DataSources {
    tables = Map.copyOf(tables);
    allowed = List.copyOf(allowed);
  }

  /** The tables in a directory, outside which nothing may be read. */
  public static DataSources of(Path directory) {
    return new DataSources(directory, Map.of(), List.of(), true, null);
  }

  /** Adds a file, a folder or a glob as a table. It hides one of that name in the directory. */
  public DataSources withTable(String name, String location) {
    Map<String, Location> more = new HashMap<>(tables);
    more.put(name, Location.parse(location, true));
    return new DataSources(directory, more, allowed, restricted, lender);
  }

  public DataSources allowing(Path path) {
    List<Path> more = new ArrayList<>(allowed);
    more.add(path);
    return new DataSources(directory, tables, more, restricted, lender);
  }

  /** For a process whose queries all come from its own user. */
  public DataSources unrestricted() {
    return new DataSources(directory, tables, allowed, false, lender);
  }

  /** For a process that reads Spark's other file systems through the executor that started it. */
  public DataSources borrowingFrom(Function<String, FileStore> newLender) {
    return new DataSources(directory, tables, allowed, restricted, newLender);
  }
}
