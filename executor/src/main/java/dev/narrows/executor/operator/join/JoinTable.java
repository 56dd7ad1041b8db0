package dev.narrows.executor.operator.join;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.simd.Prefetch;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.LongVector;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * The index of a build side: from a code to its slot, and from a slot to the addresses of its rows,
 * which lie side by side however many they are.
 */
final class JoinTable {
  private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);

  private final CodePass pass;
  private final CodeSlots slots;
  private final MemoryBudget memory;
  private final LongAdder codedRows = new LongAdder();

  /** Where a hash table put each batch of rows, since finding them again would miss the cache. */
  private final Queue<Placed> placed = new ConcurrentLinkedQueue<>();

  private final MemoryBudget placedMemory;

  /** Where each slot's rows start among the addresses. Null if every code has one row. */
  private int @Nullable [] starts;

  private int[] addresses = {};

  private record Placed(int[] slots, int[] addresses) {}

  JoinTable(RowStore store, KeyCoding coding, MemoryBudget memory) {
    this.memory = memory;
    placedMemory = memory.part();
    pass = new CodePass(store, coding);
    slots =
        CodeBitmap.suits(coding.codeBounds(), store.rowCount(), memory)
            ? new CodeBitmap(coding.codeBounds(), memory)
            : new CodeHashTable(store.rowCount(), memory);
  }

  /** The most that a table of the store takes. */
  static long bytes(RowStore store, KeyCoding coding, MemoryBudget memory) {
    long addressBytes = store.size() * Integer.BYTES;
    return CodeBitmap.suits(coding.codeBounds(), store.size(), memory)
        ? CodeBitmap.bytes(coding.codeBounds()) + 2 * addressBytes
        : CodeHashTable.slotsFor(store.rowCount()) * (long) (Long.BYTES + Integer.BYTES)
            + 3 * addressBytes;
  }

  /**
   * The stages that fill the table. A join that only asks whether a code is there needs no rows.
   */
  List<Stage> fill(boolean withRows) {
    return List.of(
        pass.stage(_ -> (codes, rowAddresses, size) -> add(codes, rowAddresses, size, withRows)),
        Stage.run(slots::seal),
        new Stage.Deferred(() -> withRows ? listRows() : List.of()),
        Stage.run(placed::clear),
        Stage.run(placedMemory::close));
  }

  CodeSlots slots() {
    return slots;
  }

  int @Nullable [] starts() {
    return starts;
  }

  int[] addresses() {
    return addresses;
  }

  /** The rows whose keys can match. */
  long codedRows() {
    return codedRows.sum();
  }

  private void add(long[] codes, int[] rowAddresses, int size, boolean withRows) {
    codedRows.add(size);
    switch (slots) {
      case CodeBitmap bitmap -> bitmap.add(codes, size);
      case CodeHashTable table -> {
        int[] rowSlots = new int[size];
        table.add(codes, size, rowSlots);
        if (withRows) {
          placedMemory.reserve(2L * Integer.BYTES * size);
          placed.add(new Placed(rowSlots, Arrays.copyOf(rowAddresses, size)));
        }
      }
    }
  }

  private List<Stage> listRows() {
    if (slots.distinctCount() == codedRows()) {
      int[] ofSlots = memory.newInts(slots.slotCount());
      addresses = ofSlots;
      return List.of(slotPass((rowSlots, rows, size) -> scatter(rowSlots, rows, size, ofSlots)));
    }
    int[] cursors = memory.newInts(slots.slotCount() + 1);
    int[] listed = memory.newInts((int) codedRows());
    starts = cursors;
    addresses = listed;
    return List.of(
        slotPass((rowSlots, _, size) -> count(rowSlots, size, cursors)),
        Stage.run(() -> accumulate(cursors)),
        slotPass((rowSlots, rows, size) -> place(rowSlots, rows, size, cursors, listed)));
  }

  private interface SlotVisitor {
    void visit(int[] slots, int[] addresses, int size);
  }

  private Stage slotPass(SlotVisitor visitor) {
    if (slots instanceof CodeHashTable) {
      List<Placed> batches = List.copyOf(placed);
      return Stage.forEach(
          batches.size(),
          _ ->
              index -> {
                Placed batch = batches.get(index);
                visitor.visit(batch.slots(), batch.addresses(), batch.slots().length);
              });
    }
    return pass.stage(
        worker -> {
          int[] rows = worker.memory().newInts(Batch.MAX_ROWS + Positions.SLACK);
          int[] rowSlots = worker.memory().newInts(Batch.MAX_ROWS + Positions.SLACK);
          return (codes, rowAddresses, size) -> {
            slots.find(new LongVector(codes, null), size, rows, rowSlots);
            visitor.visit(rowSlots, rowAddresses, size);
          };
        });
  }

  private static void scatter(int[] slots, int[] addresses, int size, int[] target) {
    for (int row = 0; row < size; row++) {
      target[slots[row]] = addresses[row];
    }
  }

  private static void count(int[] slots, int size, int[] counts) {
    // Atomic writes wait for each other, so their cache lines are fetched first.
    Prefetch.ints(counts, slots, size);
    for (int row = 0; row < size; ) {
      int end = endOfRun(slots, row, size);
      int _ = (int) INTS.getAndAdd(counts, slots[row], end - row);
      row = end;
    }
  }

  /** Turns counts into ends. Placing the rows then counts each back down to its start. */
  private static void accumulate(int[] counts) {
    for (int slot = 1; slot < counts.length; slot++) {
      counts[slot] += counts[slot - 1];
    }
  }

  private static void place(int[] slots, int[] addresses, int size, int[] cursors, int[] target) {
    Prefetch.beforeEnds(target, cursors, slots, size);
    for (int row = 0; row < size; ) {
      int end = endOfRun(slots, row, size);
      int next = (int) INTS.getAndAdd(cursors, slots[row], row - end) - (end - row);
      for (; row < end; row++) {
        target[next++] = addresses[row];
      }
    }
  }

  /** Neighbours with one slot share one atomic update. */
  private static int endOfRun(int[] slots, int start, int size) {
    int end = start + 1;
    while (end < size && slots[end] == slots[start]) {
      end++;
    }
    return end;
  }
}
