package dev.narrows.executor.operator.aggregate;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.operator.store.LongStringGuard;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageWriter;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.Bounds;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBatch;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One worker's first phase. It picks an index by what the keys turn out to be, and can change its
 * mind at any batch, since emptying the table into the partitions is always right.
 */
final class PreAggregator implements Sink.Writer {
  private static final int MIN_DIRECT_SLOTS = 1 << 16;
  private static final int MAX_DIRECT_SLOTS = 1 << 23;

  /** Keys that outgrow this many layouts are hashed from then on. */
  private static final int MAX_LAYOUTS = 16;

  /** A hashed table of this many groups stays in a core's own cache. */
  private static final int CACHED_GROUPS = 1 << 15;

  /** A table this large misses that cache, which pays only if it can hold all groups. */
  private static final int MAX_GROUPS = 1 << 20;

  private static final long MAX_KEY_BYTES = 32 << 20;

  /** After a table that did not halve its rows, this many times as many rows bypass it. */
  private static final int BYPASS_FACTOR = 16;

  private final AggregationLayout layout;
  private final GroupingHints hints;
  private final PageWriter partitions;
  private final boolean takesPartialRows;
  private final MemoryShare share;
  private final MemoryBudget memory;
  private final RunIndex runs;
  private final SelectedBatch tableRows;
  private final VectorBuffer[] rowStates;
  private final int[] groupIds;
  private final int maxHashedGroups;
  private final LongStringGuard guard;
  private Tables tables;
  private @Nullable GroupIndex index;
  private int layouts;
  private long rowsInTable;
  private long rowsToBypass;

  /** What grows with the groups, in a budget of its own. */
  private record Tables(
      MemoryBudget memory, GroupTable groups, DirectIndex direct, HashedIndex hashed) {}

  PreAggregator(
      AggregationLayout layout,
      boolean takesPartialRows,
      GroupingHints hints,
      PageWriter partitions,
      MemoryShare share,
      Worker worker) {
    this.takesPartialRows = takesPartialRows;
    this.share = share;
    this.layout = layout;
    this.hints = hints;
    this.partitions = partitions;
    memory = worker.memory();
    tables = newTables();
    runs = new RunIndex(memory);
    tableRows = new SelectedBatch(layout.partialTypes().size(), memory);
    rowStates = VectorBuffer.array(layout.states().size(), memory);
    groupIds = memory.newInts(worker.batchRows());
    guard =
        new LongStringGuard(
            takesPartialRows
                ? layout.partialTypes()
                : layout.input().stream().map(Expression::type).toList(),
            memory,
            this::add);
    boolean allGroupsPay = hints.groups() <= Math.min(MAX_GROUPS / 2, hints.rows() / 16);
    maxHashedGroups = (allGroupsPay ? MAX_GROUPS : CACHED_GROUPS) - Batch.MAX_ROWS;
  }

  @Override
  public void write(Batch batch) {
    guard.write(batch);
  }

  private void add(Batch batch) {
    if (rowsToBypass > 0) {
      rowsToBypass -= batch.size();
      partitions.write(takesPartialRows ? batch : asPartialRows(batch));
      return;
    }
    if (index != null && layouts < MAX_LAYOUTS && tables.groups().keys().couldNumberMore(batch)) {
      emptyTable();
      index = null;
    }
    Vector[] keys = tables.groups().keys().of(batch);
    while (index == null || !tables.groups().add(batch, keys, index)) {
      // Input that has proved unsorted, or unfit for an array, gets no second try at once.
      boolean wasRuns = index == runs;
      emptyTable();
      keys = tables.groups().keys().of(batch);
      index = chooseIndex(keys, batch.size(), !wasRuns);
    }
    rowsInTable += batch.size();
    // One row of states has nowhere smaller to go.
    boolean tooLarge =
        layout.keyCount() > 0 && tables.memory().reserved() > share.roomForEachWorker();
    if (tooLarge || isFull()) {
      if (index instanceof HashedIndex && rowsInTable < 2L * tables.groups().groupCount()) {
        rowsToBypass = BYPASS_FACTOR * rowsInTable;
      }
      emptyTable();
    }
    if (tooLarge) {
      tables.memory().close();
      tables = newTables();
      index = null;
      layouts--;
    }
    partitions.betweenBatches();
  }

  @Override
  public void finish() {
    writeTable();
    partitions.finish();
  }

  private Tables newTables() {
    MemoryBudget budget = memory.part();
    List<AggregationLayout.State> states = takesPartialRows ? layout.mergers() : layout.states();
    return new Tables(
        budget,
        new GroupTable(layout.keyTypes(), states, budget),
        new DirectIndex(layout.keyCount(), budget),
        new HashedIndex(layout.keyCount(), budget));
  }

  private GroupIndex chooseIndex(Vector[] keys, int size, boolean mayRun) {
    if (mayRun && hints.groups() > CACHED_GROUPS && size > 64 && RunIndex.suits(keys, size)) {
      return runs;
    }
    long maxSlots =
        Math.clamp(
            Math.min((long) hints.rows(), share.roomForEachWorker() / (2 * Integer.BYTES)),
            MIN_DIRECT_SLOTS,
            MAX_DIRECT_SLOTS);
    List<Bounds> expected = tables.groups().keys().likelyBounds(hints.keyBounds());
    return layouts++ < MAX_LAYOUTS && tables.direct().layOut(keys, size, expected, maxSlots)
        ? tables.direct()
        : tables.hashed();
  }

  private boolean isFull() {
    if (index == runs) {
      return tables.groups().groupCount() > Page.MAX_ROWS / 4;
    }
    return tables.groups().keys().bytes() > MAX_KEY_BYTES
        || (index instanceof HashedIndex
            && tables.groups().groupCount() > maxHashedGroups
            && !isLikelyToHoldAll());
  }

  /**
   * Estimates of groups are often far too high. How soon keys repeat tells better, as birthdays do.
   */
  private boolean isLikelyToHoldAll() {
    double rows = (double) rowsInTable;
    double held = tables.groups().groupCount();
    // The formula is for few repeats. With many, nearly all groups have been seen.
    double groups = rows < 2 * held ? rows * rows / (2 * (rows - held)) : 2 * held;
    return groups <= Math.min(MAX_GROUPS / 2.0, hints.rows() / (2 * share.threads()));
  }

  private void emptyTable() {
    if (index != null) {
      writeTable();
      tables.groups().clear();
      index.clear();
      rowsInTable = 0;
    }
  }

  private void writeTable() {
    for (int start = 0; start < tables.groups().groupCount(); start += groupIds.length) {
      int count = Math.min(groupIds.length, tables.groups().groupCount() - start);
      partitions.write(tableRows.of(tables.groups(), Selection.range(start, count, groupIds)));
    }
  }

  private Batch asPartialRows(Batch batch) {
    Vector[] columns = new Vector[layout.keyCount() + rowStates.length];
    for (int key = 0; key < layout.keyCount(); key++) {
      columns[key] = batch.column(key);
    }
    for (int position = 0; position < rowStates.length; position++) {
      AggregationLayout.State state = layout.states().get(position);
      Vector argument = batch.column(state.channel());
      columns[layout.keyCount() + position] =
          state.reduction().stateOfEachRow(argument, batch.size(), rowStates[position]);
    }
    return new VectorBatch(batch.size(), columns);
  }
}
