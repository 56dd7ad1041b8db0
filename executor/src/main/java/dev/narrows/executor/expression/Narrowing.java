package dev.narrows.executor.expression;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Call;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.RowMask;
import dev.narrows.executor.vector.SelectedBatch;
import dev.narrows.executor.vector.Selection;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.executor.vector.VectorMerger;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates the later operands of one AND, OR, CASE or COALESCE for the rows that are still open.
 * Gathering those rows costs too, so an operand that cannot fail takes the whole batch when most of
 * it is open.
 */
final class Narrowing {
  private static final Set<String> CHEAP_FUNCTIONS =
      Set.of("add", "subtract", "multiply", "cast", "spark_unscaled");

  private final Scope scope;
  private final Set<Column> alreadyRead;
  private final VectorBuffer positions;
  private final VectorBuffer flattened;
  private final Truth dense = new Truth();
  private @Nullable SelectedBatch view;

  /** Tests the open rows. What it says of the others means nothing. */
  interface Test {
    void test(Batch batch, RowMask open, Truth result);
  }

  /** Puts its values for the open rows into the merger. */
  interface Part {
    void put(Batch batch, RowMask open, VectorMerger merger);
  }

  /** The first operand is evaluated for all rows, so its columns are at hand for the others. */
  Narrowing(Scope scope, Expression first) {
    this.scope = scope;
    alreadyRead = first.columns();
    positions = new VectorBuffer(scope.memory());
    flattened = new VectorBuffer(scope.memory());
  }

  Test firstTest(Expression condition, boolean exact) {
    Predicate predicate = scope.predicate(condition, exact);
    return (batch, _, result) -> predicate.test(batch, result);
  }

  Test laterTest(Expression condition, boolean exact) {
    Scope own = scope.child();
    Predicate predicate = own.predicate(condition, exact);
    double share = shareForWholeBatch(condition);
    return (batch, open, result) -> {
      if (open.count() >= share * batch.size()) {
        own.nextBatch(batch, null);
        predicate.test(batch, result);
        return;
      }
      predicate.test(narrow(batch, open, own), dense);
      result.trues.setExpanded(dense.trues, open);
      result.unknowns.setExpanded(dense.unknowns, open);
    };
  }

  Part part(Expression value) {
    if (scope.has(value)) {
      Operand shared = scope.evaluator(value);
      return (batch, open, merger) -> merger.putAligned(open, shared.flat(batch));
    }
    Scope own = scope.child();
    Operand operand = own.evaluator(value);
    double share = shareForWholeBatch(value);
    return (batch, open, merger) -> {
      if (open.count() >= share * batch.size()) {
        own.nextBatch(batch, null);
        merger.putAligned(open, operand.flat(batch));
      } else {
        Batch rows = narrow(batch, open, own);
        merger.putDense(open, operand.evaluate(rows).flatten(rows.size(), flattened));
      }
    };
  }

  private Batch narrow(Batch batch, RowMask open, Scope own) {
    if (view == null) {
      view = scope.newView();
    }
    Selection rows = open.toSelection(positions);
    own.nextBatch(batch, rows);
    return view.of(batch, rows);
  }

  /** The share of the rows that must be open for the whole batch to be evaluated. */
  private double shareForWholeBatch(Expression expression) {
    if (expression.canFail()) {
      return 1;
    }
    if (!isCheap(expression)) {
      return 0.875;
    }
    return alreadyRead.containsAll(expression.columns()) ? 0 : 0.5;
  }

  /** Whether it is only SIMD loops, which take a fraction of the time of gathering a row. */
  static boolean isCheap(Expression expression) {
    boolean cheap =
        switch (expression) {
          case Call call -> CHEAP_FUNCTIONS.contains(call.function().name());
          case Expression.InList inList -> inList.values().size() <= LongSet.FEW;
          default -> true;
        };
    return cheap
        && expression.type().physical() != PhysicalType.BYTES
        && !(expression.type() instanceof Type.Nested)
        && expression.children().stream().allMatch(Narrowing::isCheap);
  }
}
