package dev.narrows.executor.listing;

import dev.narrows.executor.plan.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where tables are, and what else a query may read. Each may be on a disk or in a bucket.
 *
 * @param directory each file or folder in it is a table
 * @param tables more tables by their names. Relative paths start at the working directory.
 * @param allowed more files and folders that queries may read by their paths
 * @param restricted if false, queries read whatever this process can, and their relative paths
 *     start at the working directory
 * @param lender gives the store that a handle in a scan of Spark's stands for
 * @param buckets is asked only once a query reads from one
 */
public record DataSources(
    @Nullable Location directory,
    Map<String, Location> tables,
    List<Location> allowed,
    boolean restricted,
    @Nullable Function<String, FileStore> lender,
    Supplier<ObjectStore> buckets) {
  /** No table, and nothing that may be read. */
  @SuppressWarnings("UnnecessaryLambda") // A method reference would load the AWS SDK at once.
  public static final DataSources NONE =
      new DataSources(null, Map.of(), List.of(), true, null, () -> S3Store.usual());

  public DataSources {
    tables = Map.copyOf(tables);
    allowed = List.copyOf(allowed);
  }

  /** The tables in a directory, outside which nothing may be read. */
  public static DataSources of(Path directory) {
    return of(locationOf(directory));
  }

  public static DataSources of(Location directory) {
    return new DataSources(directory, Map.of(), List.of(), true, null, NONE.buckets);
  }

  /** Adds a file, a folder or a glob as a table. It hides one of that name in the directory. */
  public DataSources withTable(String name, String location) {
    return withTable(name, Location.parse(location, true));
  }

  public DataSources withTable(String name, Location location) {
    Map<String, Location> more = new HashMap<>(tables);
    more.put(name, location);
    return new DataSources(directory, more, allowed, restricted, lender, buckets);
  }

  public DataSources allowing(Path path) {
    return allowing(locationOf(path));
  }

  public DataSources allowing(Location location) {
    List<Location> more = new ArrayList<>(allowed);
    more.add(location);
    return new DataSources(directory, tables, more, restricted, lender, buckets);
  }

  /** For a process whose queries all come from its own user. */
  public DataSources unrestricted() {
    return new DataSources(directory, tables, allowed, false, lender, buckets);
  }

  /** For a process that reads Spark's other file systems through the executor that started it. */
  public DataSources borrowingFrom(Function<String, FileStore> newLender) {
    return new DataSources(directory, tables, allowed, restricted, newLender, buckets);
  }

  /** In place of S3 as the AWS SDK finds it configured. */
  public DataSources withBuckets(ObjectStore store) {
    return new DataSources(directory, tables, allowed, restricted, lender, () -> store);
  }

  private static Location locationOf(Path path) {
    return new Location(path.toString(), false, 0, Long.MAX_VALUE);
  }
}
