package dev.narrows.executor.scan;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.format.delta.DeltaColumns;
import dev.narrows.executor.listing.FoundFile;
import dev.narrows.executor.listing.Listing;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A table as certain versions of its files make it up. */
final class FileTable implements Table {
  /** What the lists and the sample take before any column is sampled. These are estimates. */
  private static final long FIXED_BYTES = 32 << 10;

  private static final long BYTES_PER_FILE = 600;
  private static final int MOST_PARTS = 8;

  private final String name;
  private final List<TableFile> files;
  private final @Nullable DeltaColumns logged;
  private final ColumnCache cache;
  private final MemoryBudget memory;

  /** By their places among the files. */
  private final Map<Integer, TableFile.Unreadable> unreadable = new LinkedHashMap<>();

  private final TableSchema schema;
  private final List<TableSlice> slices = new ArrayList<>();
  private final TablePart whole;

  /** By the partitions that they are made of. */
  private final LoadingCache<BitSet, TablePart> parts =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumSize(MOST_PARTS)
          .<BitSet, TablePart>removalListener(
              removal -> Objects.requireNonNull(removal.getValue()).close())
          .build(CacheLoader.from(this::newPart));

  private volatile boolean retired;

  /** The budget is the table's own from now on. */
  FileTable(
      TableKey key,
      List<TableFile> files,
      @Nullable DeltaColumns logged,
      ColumnCache cache,
      MemoryBudget memory) {
    this.logged = logged;
    this.name = key.tableName();
    this.files = files;
    this.cache = cache;
    this.memory = memory;
    memory.reserve(FIXED_BYTES + BYTES_PER_FILE * files.size());
    List<DataFile> readable = new ArrayList<>();
    for (int place = 0; place < files.size(); place++) {
      switch (files.get(place)) {
        case TableFile.Opened opened -> readable.add(opened.file());
        case TableFile.Unreadable failed -> unreadable.put(place, failed);
      }
    }
    // No filter can rule out a file that is in no partition.
    requireFooters(place -> readable.isEmpty() || !files.get(place).found().isInPartition());
    List<FoundFile> found = Lists.transform(files, TableFile::found);
    schema =
        logged == null
            ? key.schemaOf(found, readable, memory)
            : new LoggedSchema(logged, found, memory);
    for (int place = 0; place < files.size(); place++) {
      if (files.get(place) instanceof TableFile.Opened file) {
        FileLayout layout = schema.layoutOf(file.file());
        int partition = schema.partitions().numberOf(place);
        file.slices()
            .forEach(index -> slices.add(new TableSlice(file.file(), index, layout, partition)));
      }
    }
    whole = new TablePart(name, schema.fields(), slices, cache, memory);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public List<Field> fields() {
    return schema.fields();
  }

  @Override
  public long rowCount() {
    return whole.rowCount();
  }

  @Override
  public ColumnStatistics statistics(FieldPath path, Type type) {
    return whole.statistics(path, type);
  }

  @Override
  public List<Batch> sample(SequencedMap<Column, FieldPath> columns) {
    return whole.sample(columns);
  }

  @Override
  public Table partFor(Relation.Scan scan) {
    BitSet kept = prune(scan, List.of()).partitions();
    return kept.cardinality() == schema.partitions().count() ? this : parts.getUnchecked(kept);
  }

  /** Whether these are still the table's files, and there is no point in opening any again. */
  boolean consistsOf(Listing found) {
    return found.equals(new Listing(Lists.transform(files, TableFile::found), logged))
        && unreadable.values().stream().noneMatch(TableFile.Unreadable::mayRecover);
  }

  PartitionPruning.Outcome prune(Relation.Scan scan, List<ColumnFilter> runtimeFilters) {
    try (MemoryBudget scratch = cache.newBudget("choosing partitions")) {
      return PartitionPruning.prune(schema, scan, runtimeFilters, scratch);
    }
  }

  /** The slices of some partitions. Fails if any of their files cannot give what is requested. */
  List<TableSlice> slicesToRead(BitSet partitions, List<ColumnRequest> requests) {
    requireFooters(file -> partitions.get(schema.partitions().numberOf(file)));
    List<TableSlice> chosen = slicesIn(partitions);
    schema.requireReadable(chosen, requests);
    return chosen;
  }

  List<TableSlice> slices() {
    return slices;
  }

  Partitions partitions() {
    return schema.partitions();
  }

  List<TableFile> files() {
    return files;
  }

  ColumnCache cache() {
    return cache;
  }

  /** Gives the table's memory back. The queries that have it may still finish. */
  void retire() {
    retired = true;
    memory.close();
  }

  boolean isRetired() {
    return retired;
  }

  private void requireFooters(IntPredicate isNeeded) {
    unreadable.forEach(
        (place, file) -> {
          if (isNeeded.test(place)) {
            throw new QueryException(
                file.failure().code(), file.failure().getMessage(), file.failure());
          }
        });
  }

  private List<TableSlice> slicesIn(BitSet partitions) {
    return partitions.cardinality() == schema.partitions().count()
        ? slices
        : slices.stream().filter(slice -> partitions.get(slice.partition())).toList();
  }

  private TablePart newPart(BitSet partitions) {
    return new TablePart(name, schema.fields(), slicesIn(partitions), cache, memory);
  }
}
