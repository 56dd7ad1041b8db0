package dev.narrows.executor.scan;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.listing.Listing;
import dev.narrows.executor.listing.TableFinder;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Tables of files on this machine. Every call lists a table's files, and checks it may read them.
 */
public final class FileCatalog implements Catalog {
  /** Looking at every table costs more than a small query does, so most queries don't. */
  private static final Duration BETWEEN_SWEEPS = Duration.ofSeconds(10);

  /** Only to make others, which see the files as they are then. */
  private final TableFinder prototype;

  private final KnownTables known;
  private final Duration betweenSweeps;
  private volatile long sweptNanos = System.nanoTime();

  /**
   * Footers and samples count towards the root budget.
   *
   * @param onForgotten is told of each table that should no longer be held on to
   */
  public FileCatalog(
      DataSources sources, ColumnCache cache, MemoryBudget root, Consumer<Table> onForgotten) {
    this(sources, cache, root, onForgotten, BETWEEN_SWEEPS);
  }

  FileCatalog(
      DataSources sources,
      ColumnCache cache,
      MemoryBudget root,
      Consumer<Table> onForgotten,
      Duration betweenSweeps) {
    this.betweenSweeps = betweenSweeps;
    prototype = new TableFinder(sources);
    known = new KnownTables(cache, root, onForgotten);
  }

  /** A catalog for one statement and one thread at a time, whose tables share their listings. */
  public Catalog look() {
    return new Look();
  }

  @Override
  public List<String> tableNames() {
    return look().tableNames();
  }

  @Override
  public Table table(String name) {
    return look().table(name);
  }

  @Override
  public Table files(List<Location> locations) {
    return look().files(locations);
  }

  @Override
  public Table files(SparkFiles files) {
    return look().files(files);
  }

  /** The memory that footers and samples take. */
  public long usedBytes() {
    return known.usedBytes();
  }

  private void forgetAllBut(List<String> names) {
    sweptNanos = System.nanoTime();
    Set<String> present = Set.copyOf(names);
    known.forgetIf(key -> key instanceof TableKey.Name(String own) && !present.contains(own));
  }

  private Table current(TableKey key, Supplier<Listing> search) {
    try {
      return known.tableOf(key, search.get());
    } catch (QueryException failure) {
      known.forgetIf(key::equals);
      throw failure;
    }
  }

  private final class Look implements Catalog {
    private final TableFinder finder = prototype.afresh();

    @Override
    public List<String> tableNames() {
      List<String> names = finder.tableNames();
      forgetAllBut(names);
      return names;
    }

    @Override
    public Table table(String name) {
      TableFinder.Named table;
      try {
        table = finder.table(name);
      } catch (QueryException failure) {
        known.forgetIf(
            key -> key instanceof TableKey.Name(String own) && own.equalsIgnoreCase(name));
        throw failure;
      }
      if (!table.isDeclared() && System.nanoTime() - sweptNanos >= betweenSweeps.toNanos()) {
        forgetAllBut(finder.tableNames());
      }
      return current(new TableKey.Name(table.name()), () -> finder.files(table));
    }

    @Override
    public Table files(List<Location> locations) {
      return current(new TableKey.Locations(locations), () -> finder.files(locations));
    }

    @Override
    public Table files(SparkFiles files) {
      return current(new TableKey.Spark(files), () -> finder.files(files));
    }
  }
}
