package dev.narrows.executor;

import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks each name and location up once, so that one version of a table is seen throughout. */
final class RememberingCatalog implements Catalog {
  private final Catalog source;
  private final Function<List<String>, Table> names;
  private final Map<List<String>, Table> named = new HashMap<>();
  private final Map<List<Location>, Table> located = new HashMap<>();
  private final Map<SparkFiles, Table> listed = new HashMap<>();
  private @Nullable List<String> tableNames;

  RememberingCatalog(Catalog source) {
    this(source, source::table);
  }

  RememberingCatalog(Catalog source, Function<List<String>, Table> names) {
    this.source = source;
    this.names = names;
  }

  @Override
  public List<String> tableNames() {
    if (tableNames == null) {
      tableNames = source.tableNames();
    }
    return tableNames;
  }

  @Override
  public Table table(String name) {
    return table(List.of(name));
  }

  @Override
  public Table table(List<String> name) {
    Table table = named.computeIfAbsent(name, names);
    if (name.size() == 1) {
      // SQL asks in the user's spelling, and its plan in the table's own.
      named.putIfAbsent(List.of(table.name()), table);
    }
    return table;
  }

  @Override
  public Table files(List<Location> locations) {
    return located.computeIfAbsent(locations, source::files);
  }

  @Override
  public Table files(SparkFiles files) {
    return listed.computeIfAbsent(files, source::files);
  }

  @Override
  public Table input(int index) {
    return source.input(index);
  }

  /** What has been looked up so far. */
  TablesRead tablesRead() {
    return new TablesRead(Map.copyOf(named), Map.copyOf(located), Map.copyOf(listed));
  }
}
