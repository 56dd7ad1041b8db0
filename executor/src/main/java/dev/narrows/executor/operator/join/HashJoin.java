package dev.narrows.executor.operator.join;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Transform;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.JoinType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A join whose build side has been stored. It is the transform that probes that side. */
public final class HashJoin implements Transform {
  /** The most that the index and the match flags take for a row. */
  public static final int BYTES_PER_ROW = 64;

  private final JoinLayout layout;
  private final RowStore store;
  private final MemoryBudget memory;
  private final KeyCoding coding;
  private final JoinTable table;
  private final Matches buildMatches;
  private final @Nullable OtherSide wholeOtherSide;

  private @Nullable DecidedRows decidedBuildRows;

  // What a null-aware mark of a build row depends on.
  private volatile boolean sawProbeRow;
  private volatile boolean sawNullProbeKey;

  /** The other side of a null-aware mark is given where this sees only a part of it. */
  public HashJoin(
      JoinLayout layout, RowStore store, @Nullable OtherSide wholeOtherSide, MemoryBudget memory) {
    this.wholeOtherSide = wholeOtherSide;
    this.layout = layout;
    this.store = store;
    this.memory = memory;
    store.expectRepeatedFetches(memory);
    coding = new KeyCoding(layout.keys(), store);
    table = new JoinTable(store, coding, memory);
    buildMatches = new Matches(tracksBuildRows() ? store.addressLimit() : 0, memory);
  }

  /** What joining with these rows takes, beside them. */
  public static long indexBytes(JoinLayout layout, RowStore store, MemoryBudget memory) {
    return JoinTable.bytes(store, new KeyCoding(layout.keys(), store), memory)
        + 2L * store.addressLimit();
  }

  /** The whole join, around the stage that sends the probe side through this. */
  public List<Stage> stages(Stage probing, Downstream downstream) {
    List<Stage> stages = new ArrayList<>(buildIndex());
    stages.add(probing);
    if (tracksBuildRows()) {
      stages.add(downstream.fedBy(() -> new RemainingBuildRows(this)));
    }
    return stages;
  }

  /** The stages that index the build side. */
  public List<Stage> buildIndex() {
    List<Stage> stages = new ArrayList<>(table.fill(needsPairs()));
    stages.add(
        Stage.run(
            () -> {
              if (!layout.type().outputsLeft() && table.starts() != null) {
                decidedBuildRows = new DecidedRows(table.addresses(), buildMatches, memory);
              }
            }));
    return stages;
  }

  /** A filter on the probe side's column of the key. */
  public JoinFilter filterOn(JoinLayout.Key key, MemoryBudget filterMemory) {
    CodeSet own =
        layout.keys().size() == 1 && table.slots() instanceof CodeBitmap bitmap ? bitmap : null;
    return new JoinFilter(key, store, own, filterMemory);
  }

  @Override
  public Processor newProcessor(Worker worker) {
    return new Prober(this, worker);
  }

  /** Whether some build rows are output only after all probing. */
  boolean tracksBuildRows() {
    return layout.type().keepsUnmatchedRight() || layout.type() == JoinType.RIGHT_SEMI;
  }

  JoinLayout layout() {
    return layout;
  }

  RowStore store() {
    return store;
  }

  KeyCoding coding() {
    return coding;
  }

  JoinTable table() {
    return table;
  }

  Matches buildMatches() {
    return buildMatches;
  }

  /** Null unless the join only asks which build rows have a match, and some share a code. */
  @Nullable DecidedRows decidedBuildRows() {
    return decidedBuildRows;
  }

  Expression residual() {
    return layout.residual(coding.isExact());
  }

  /** False where finding a probe row's code is all that there is to know. */
  boolean needsPairs() {
    return layout.type().outputsRight()
        || !residual().equals(Expression.Literal.TRUE)
        || !layout.markTest().equals(Expression.Literal.TRUE);
  }

  void noteProbeKeys(boolean anyNull) {
    if (!sawProbeRow) {
      sawProbeRow = true;
    }
    if (anyNull) {
      sawNullProbeKey = true;
    }
  }

  /** What the other side of a null-aware mark join holds. */
  OtherSide otherSide() {
    if (wholeOtherSide != null) {
      return wholeOtherSide;
    }
    boolean marksProbeRows = layout.type() == JoinType.LEFT_MARK;
    if (marksProbeRows ? store.rowCount() == 0 : !sawProbeRow) {
      return OtherSide.EMPTY;
    }
    boolean anyNull = marksProbeRows ? table.codedRows() < store.rowCount() : sawNullProbeKey;
    return anyNull ? OtherSide.HAS_NULL : OtherSide.NO_NULL;
  }

  public enum OtherSide {
    EMPTY,
    NO_NULL,
    HAS_NULL
  }
}
