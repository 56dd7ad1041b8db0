package dev.narrows.executor.expression;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.ColumnSource;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;

/**
 * Folds all the lists of a batch in step: one evaluation of the body takes the next element of each
 * list that has one. A NULL list has no elements, so it gives its first accumulator.
 */
final class FoldKernel implements Kernel, ColumnSource {
  private static final int ELEMENT = 0;
  private static final int ACCUMULATOR = 1;

  private final Evaluator body;
  private final SelectedBatch view;
  private final VectorBuilder finished;
  private final VectorBuffer places;
  private final VectorBuffer scratch;
  private final VectorBuffer gathered;
  private final VectorBuffer result;
  private final int[] rows;
  private final int[] ended;
  private final int[] going;
  private VectorBuilder accumulators;
  private VectorBuilder spare;
  private FlatVector[] arguments = {};
  private int step;

  FoldKernel(ListLambda lambda, MemoryBudget memory) {
    body = new ExpressionCompiler(lambda.parameters(), memory).evaluator(lambda.body());
    view = new SelectedBatch(lambda.parameters().size(), memory);
    finished = new VectorBuilder(lambda.resultType(), memory);
    accumulators = new VectorBuilder(lambda.resultType(), memory);
    spare = new VectorBuilder(lambda.resultType(), memory);
    places = new VectorBuffer(memory);
    scratch = new VectorBuffer(memory);
    gathered = new VectorBuffer(memory);
    result = new VectorBuffer(memory);
    rows = memory.newInts(Batch.MAX_ROWS);
    ended = memory.newInts(Batch.MAX_ROWS);
    going = memory.newInts(Batch.MAX_ROWS);
  }

  @Override
  public FlatVector apply(FlatVector[] newArguments, int size) {
    arguments = newArguments;
    Arrays.setAll(rows, row -> row);
    finished.clear();
    step = 0;
    int count = advance(arguments[ACCUMULATOR], size, places.codes(size));
    while (count > 0) {
      Vector next = body.evaluate(view.of(this, Selection.all(count)));
      step++;
      count = advance(next, count, places.codes(size));
    }
    return finished.build().gather(Selection.unordered(places.codes(size), size), result);
  }

  @Override
  public Vector gather(int channel, Selection selected, VectorBuffer buffer) {
    if (channel == ACCUMULATOR) {
      return accumulators.build().gather(selected, buffer);
    }
    int[] positions = selected.gather(rows, scratch.codes(selected.size()));
    if (channel != ELEMENT) {
      return arguments[channel].gather(Selection.unordered(positions, selected.size()), buffer);
    }
    ListVector lists = (ListVector) arguments[ELEMENT];
    for (int index = 0; index < selected.size(); index++) {
      positions[index] = lists.starts()[positions[index]] + step;
    }
    return lists.elements().gather(Selection.unordered(positions, selected.size()), buffer);
  }

  /** Sets aside the values of the lists that have ended, and gives the number that go on. */
  private int advance(Vector values, int count, int[] placeOfRow) {
    ListVector lists = (ListVector) arguments[ELEMENT];
    int endedCount = 0;
    int goingCount = 0;
    for (int index = 0; index < count; index++) {
      int row = rows[index];
      if (lists.length(row) > step) {
        going[goingCount] = index;
        rows[goingCount++] = row;
      } else {
        placeOfRow[row] = finished.size() + endedCount;
        ended[endedCount++] = index;
      }
    }
    finished.append(values.gather(Selection.ascending(ended, endedCount), gathered), endedCount);

    // The values may share the arrays of the accumulators that they come from.
    VectorBuilder next = spare;
    next.clear();
    next.append(values.gather(Selection.ascending(going, goingCount), gathered), goingCount);
    spare = accumulators;
    accumulators = next;
    return goingCount;
  }
}
