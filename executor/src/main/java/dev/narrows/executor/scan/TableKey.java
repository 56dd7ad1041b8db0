package dev.narrows.executor.scan;

import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Location;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.plan.SparkRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a query asked for a table, which decides what is made of the table's files. */
sealed interface TableKey {
  String tableName();

  /** The rules by which the files are read, if they are not our own. */
  default @Nullable SparkRules sparkRules() {
    return null;
  }

  /** The second list has those of the files whose footers could be read. */
  default TableSchema schemaOf(List<FoundFile> all, List<DataFile> opened, MemoryBudget memory) {
    return new MergedSchema(tableName(), opened, PartitionFolders.of(tableName(), all, memory));
  }

  record Name(String tableName) implements TableKey {}

  record Locations(List<Location> locations) implements TableKey {
    @Override
    public String tableName() {
      return "'" + locations.getFirst().path() + (locations.size() > 1 ? "', ..." : "'");
    }
  }

  record Spark(SparkFiles files) implements TableKey {
    @Override
    public String tableName() {
      return files.name();
    }

    @Override
    public SparkRules sparkRules() {
      return files.rules();
    }

    @Override
    public TableSchema schemaOf(List<FoundFile> all, List<DataFile> opened, MemoryBudget memory) {
      return new GivenSchema(files, opened, memory);
    }
  }
}
