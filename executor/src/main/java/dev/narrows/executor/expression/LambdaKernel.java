package dev.narrows.executor.expression;

import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.LongVector;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.Vector;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorBuilder;
import java.util.Arrays;

/** Evaluates a lambda's body on whole batches of elements, whatever lists they belong to. */
final class LambdaKernel implements Kernel {
  private final ListLambda.Kind kind;
  private final Evaluator body;
  private final ElementBatches elements;
  private final VectorBuilder transformed;
  private final VectorBuffer flattened;
  private final VectorBuffer buffer;

  LambdaKernel(ListLambda lambda, MemoryBudget memory) {
    kind = lambda.kind();
    body = new ExpressionCompiler(lambda.parameters(), memory).evaluator(lambda.body());
    elements = new ElementBatches(lambda.parameters().size(), memory);
    transformed = new VectorBuilder(lambda.body().type(), memory);
    flattened = new VectorBuffer(memory);
    buffer = new VectorBuffer(memory);
  }

  @Override
  public FlatVector apply(FlatVector[] arguments, int size) {
    ListVector lists = (ListVector) arguments[0];
    elements.open(arguments, size);
    return switch (kind) {
      case TRANSFORM -> transform(lists, size);
      case FILTER -> filter(lists, size);
      case ANY_MATCH -> match(lists, size, 1);
      case ALL_MATCH -> match(lists, size, 0);
      case SPARK_FOLD -> throw new AssertionError("A fold has a kernel of its own");
    };
  }

  private ListVector transform(ListVector lists, int size) {
    transformed.clear();
    for (Batch batch = elements.next(); batch != null; batch = elements.next()) {
      transformed.append(body.evaluate(batch), batch.size());
    }
    int[] lengths = buffer.lengths(size);
    for (int row = 0; row < size; row++) {
      lengths[row] = lists.length(row);
    }
    return ListVector.endToEnd(lengths, size, transformed.build(), lists.nulls(), buffer);
  }

  private ListVector filter(ListVector lists, int size) {
    int[] lengths = buffer.lengths(size);
    Arrays.fill(lengths, 0, size, 0);
    int total = 0;
    for (Batch batch = elements.next(); batch != null; batch = elements.next()) {
      LongVector tests = test(batch);
      int[] kept = buffer.codes(total + batch.size());
      int[] positions = elements.positions();
      int[] owners = elements.owners();
      for (int index = 0; index < batch.size(); index++) {
        int passes = tests.isNull(index) ? 0 : (int) tests.values()[index];
        kept[total] = positions[index];
        total += passes;
        lengths[owners[index]] += passes;
      }
    }
    Selection kept = Selection.unordered(buffer.codes(total), total);
    Vector keptElements = lists.elements().gather(kept, buffer.child(0));
    return ListVector.endToEnd(lengths, size, keptElements, lists.nulls(), buffer);
  }

  /** One element with the decisive value gives that value. Failing that, a NULL gives NULL. */
  private LongVector match(ListVector lists, int size, long decisive) {
    long[] results = buffer.longs(size);
    boolean[] nulls = buffer.nulls(size);
    Arrays.fill(results, 0, size, 1 - decisive);
    Arrays.fill(nulls, 0, size, false);
    for (Batch batch = elements.next(); batch != null; batch = elements.next()) {
      LongVector tests = test(batch);
      int[] owners = elements.owners();
      for (int index = 0; index < batch.size(); index++) {
        if (tests.isNull(index)) {
          nulls[owners[index]] = true;
        } else if (tests.values()[index] == decisive) {
          results[owners[index]] = decisive;
        }
      }
    }
    for (int row = 0; row < size; row++) {
      nulls[row] = lists.isNull(row) || (nulls[row] && results[row] != decisive);
    }
    return new LongVector(results, nulls, 0, 1);
  }

  private LongVector test(Batch batch) {
    return (LongVector) body.evaluate(batch).flatten(batch.size(), flattened);
  }
}
