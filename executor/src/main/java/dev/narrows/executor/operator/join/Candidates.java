package dev.narrows.executor.operator.join;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.JoinType;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.simd.Prefetch;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of probe and build rows with equal codes, for one probe batch, a batch of pairs at a
 * time. Where a join only asks whether a row has a match, pairs that cannot change the answer are
 * left out, so that many equal keys on both sides do not take quadratic time.
 */
final class Candidates {
  private final JoinTable table;
  private final int batchRows;
  private final boolean @Nullable [] decidedProbeRows;
  private final @Nullable DecidedRows decidedBuildRows;

  // The probe rows with pairs to come, and for each the range of the table's addresses that is
  // left.
  private final int[] rows;
  private final int[] starts;
  private final int[] ends;
  private int count;
  private int cursor;

  /** The most pairs for one row in this round over the rows. */
  private int quota;

  private final int[] probePositions;
  private final int[] buildAddresses;
  private Selection probeRows = Selection.all(0);
  private Selection buildRows = probeRows;

  Candidates(HashJoin join, Matches probeMatches, Worker worker) {
    table = join.table();
    batchRows = join.store().batchRows(worker);
    JoinType type = join.layout().type();
    decidedProbeRows = type.outputsRight() ? null : probeMatches.matched();
    decidedBuildRows = join.decidedBuildRows();
    MemoryBudget memory = worker.memory();
    rows = memory.newInts(Batch.MAX_ROWS + Positions.SLACK);
    starts = memory.newInts(Batch.MAX_ROWS + Positions.SLACK);
    ends = memory.newInts(Batch.MAX_ROWS);
    probePositions = memory.newInts(Batch.MAX_ROWS);
    buildAddresses = memory.newInts(Batch.MAX_ROWS);
  }

  /** Begins a probe batch, and gives its rows whose code is in the table. */
  Selection find(LongVector codes, int size) {
    count = table.slots().find(codes, size, rows, starts);
    cursor = 0;

    quota = decidedProbeRows == null ? Integer.MAX_VALUE : 1;
    int[] slotStarts = table.starts();
    if (slotStarts != null) {
      for (int index = 0; index < count; index++) {
        int slot = starts[index];
        starts[index] = slotStarts[slot];
        ends[index] = slotStarts[slot + 1];
      }
      Prefetch.ints(table.addresses(), starts, count);
    }
    return Selection.ascending(rows, count);
  }

  /** Moves to the next batch of pairs, which may be empty, and says whether there is one. */
  boolean advance() {
    if (table.starts() == null) {
      return advanceUnique();
    }
    if (cursor == count && !beginRound()) {
      return false;
    }
    int size = expand(table.addresses());
    probeRows = Selection.unordered(probePositions, size);
    buildRows = Selection.unordered(buildAddresses, size);
    return true;
  }

  Selection probeRows() {
    return probeRows;
  }

  Selection buildRows() {
    return buildRows;
  }

  private boolean advanceUnique() {
    int size = Math.min(batchRows, count - cursor);
    System.arraycopy(rows, cursor, probePositions, 0, size);
    int[] addresses = table.addresses();
    int first = cursor;
    for (int index = 0; index < size; index++) {
      buildAddresses[index] = addresses[starts[first + index]];
    }
    cursor += size;
    probeRows = Selection.ascending(probePositions, size);
    buildRows = Selection.unordered(buildAddresses, size);
    return size > 0;
  }

  private int expand(int[] addresses) {
    int size = 0;
    int index = cursor;
    while (index < count && size < batchRows) {
      if (decidedBuildRows != null && ends[index] - starts[index] > DecidedRows.SHORT_RANGE) {
        size = pairWithUndecided(index, decidedBuildRows, addresses, size);
        index += starts[index] == ends[index] ? 1 : 0;
        continue;
      }
      int start = starts[index];
      int wanted = Math.min(ends[index] - start, quota);
      int taken = Math.min(wanted, batchRows - size);
      for (int pair = 0; pair < taken; pair++) {
        probePositions[size + pair] = rows[index];
        buildAddresses[size + pair] = addresses[start + pair];
      }
      size += taken;
      starts[index] = start + taken;
      // With a quota, what is left of a row waits for the next round, by when it may be decided.
      index += taken < wanted && decidedProbeRows == null ? 0 : 1;
    }
    cursor = index;
    return size;
  }

  /** Adds a probe row's pairs to those so far, and gives their number. */
  private int pairWithUndecided(int index, DecidedRows decided, int[] addresses, int pairs) {
    int size = pairs;
    int next = decided.skip(starts[index], ends[index]);
    while (next < ends[index] && size < batchRows) {
      probePositions[size] = rows[index];
      buildAddresses[size++] = addresses[next];
      next = decided.skip(next + 1, ends[index]);
    }
    starts[index] = next;
    return size;
  }

  private boolean beginRound() {
    boolean[] decided = decidedProbeRows;
    if (decided == null) {
      return false;
    }
    int kept = 0;
    for (int index = 0; index < count; index++) {
      if (starts[index] < ends[index] && !decided[rows[index]]) {
        rows[kept] = rows[index];
        starts[kept] = starts[index];
        ends[kept++] = ends[index];
      }
    }
    count = kept;
    cursor = 0;
    quota = Math.min(4 * quota, Batch.MAX_ROWS);
    return kept > 0;
  }
}
