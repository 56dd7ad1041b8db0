package dev.narrows.executor;

import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The version of a table that each name and each list of files in a plan stood for. */
record TablesRead(
    Map<List<String>, Table> named,
    Map<List<Location>, Table> located,
    Map<SparkFiles, Table> listed) {
  /** Whether no file has changed. Fails as binding would if a table is gone, or is now refused. */
  boolean areCurrent(Catalog catalog) {
    return areCurrent(named, catalog::table)
        && areCurrent(located, catalog::files)
        && areCurrent(listed, catalog::files);
  }

  boolean isEmpty() {
    return named.isEmpty() && located.isEmpty() && listed.isEmpty();
  }

  boolean include(Table table) {
    return named.containsValue(table)
        || located.containsValue(table)
        || listed.containsValue(table);
  }

  private static <K> boolean areCurrent(Map<K, Table> tables, Function<K, Table> lookUp) {
    return tables.entrySet().stream()
        .allMatch(entry -> lookUp.apply(entry.getKey()).equals(entry.getValue()));
  }
}
