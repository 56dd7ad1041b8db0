package dev.narrows.executor;

import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.Table;
import java.util.List;

/** A catalog, and the rows that were sent with one plan. */
record CatalogWithInputs(Catalog tables, List<Table> inputs) implements Catalog {
  @Override
  public List<String> tableNames() {
    return tables.tableNames();
  }

  @Override
  public Table table(String name) {
    return tables.table(name);
  }

  @Override
  public Table files(List<Location> locations) {
    return tables.files(locations);
  }

  @Override
  public Table files(SparkFiles files) {
    return tables.files(files);
  }

  @Override
  public Table input(int index) {
    return index >= 0 && index < inputs.size() ? inputs.get(index) : tables.input(index);
  }
}
