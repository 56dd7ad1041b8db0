package dev.narrows.executor.expression;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.Positions;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.ColumnSource;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The elements of a batch's lists, as batches of their own. The first column is the element, and
 * the others repeat the values of its list's row.
 */
final class ElementBatches implements ColumnSource {
  private final SelectedBatch view;
  private final VectorBuffer places;
  private final VectorBuffer owned;
  private FlatVector[] arguments = {};
  private int size;
  private int row;
  private int offset;

  ElementBatches(int width, MemoryBudget memory) {
    view = new SelectedBatch(width, memory);
    places = new VectorBuffer(memory);
    owned = new VectorBuffer(memory);
  }

  void open(FlatVector[] listsAndValues, int rowCount) {
    arguments = listsAndValues;
    size = rowCount;
    row = 0;
    offset = 0;
  }

  @Nullable Batch next() {
    ListVector lists = (ListVector) arguments[0];
    int[] positions = positions();
    int[] owners = owners();
    int count = 0;
    while (row < size && count < Batch.MAX_ROWS) {
      int taken = Math.min(lists.length(row) - offset, Batch.MAX_ROWS - count);
      Positions.fill(lists.starts()[row] + offset, 1, taken, positions, count);
      Positions.fill(row, 0, taken, owners, count);
      count += taken;
      offset += taken;
      if (offset == lists.length(row)) {
        row++;
        offset = 0;
      }
    }
    return count == 0 ? null : view.of(this, Selection.all(count));
  }

  /** For each element of the last batch, where it is among the lists' elements. */
  int[] positions() {
    return places.starts(Batch.MAX_ROWS);
  }

  /** For each element of the last batch, the row of its list. */
  int[] owners() {
    return places.lengths(Batch.MAX_ROWS);
  }

  @Override
  public Vector gather(int channel, Selection rows, VectorBuffer buffer) {
    Vector source = channel == 0 ? ((ListVector) arguments[0]).elements() : arguments[channel];
    int[] indexes = rows.gather(channel == 0 ? positions() : owners(), owned.codes(rows.size()));
    return source.gather(Selection.unordered(indexes, rows.size()), buffer);
  }
}
