package dev.narrows.executor.operator.sort;

import dev.narrows.executor.expression.Condition;
import dev.narrows.executor.expression.ExpressionCompiler;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.PageReader;
import dev.narrows.executor.operator.store.RowCollector;
import dev.narrows.executor.operator.store.RowStore;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.Batch;
import dev.narrows.executor.vector.SelectedBatch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A sink that keeps only the rows that may be among the first N. Each worker sorts its rows now and
 * then, drops all but N, and from then on lets in only rows that beat the last of those. Where N
 * rows are too many to hold, it passes them on to be sorted and spilled as any others.
 */
public final class TopN implements Sink {
  private final Relation.TopN relation;
  private final List<Column> layout;

  private final Workspace workspace;
  private final Sink candidates;
  private final TopNFilter filter;

  /** The sink gets the rows that are left, unsorted. */
  public TopN(Relation.TopN relation, Sink candidates, Workspace workspace) {
    this.relation = relation;
    this.candidates = candidates;
    this.workspace = workspace;
    layout = relation.output();

    filter = new TopNFilter(relation.keys().getFirst());
  }

  /** A filter on the first key, which tightens while the rows arrive. */
  public TopNFilter filter() {
    return filter;
  }

  @Override
  public Writer newWriter(Worker worker) {
    return new Contenders(worker);
  }

  /** The rows of one worker since it last pruned them, in a budget that goes when they do. */
  private final class Generation {
    final MemoryBudget budget = workspace.memory().child("a top-N");
    final RowCollector rows = new RowCollector(Column.typesOf(layout), budget);
    final Writer writer;
    long size;

    Generation(Worker worker) {
      writer = rows.newWriter(worker);
    }

    void write(Batch batch) {
      writer.write(batch);
      size += batch.size();
    }

    RowStore seal() {
      writer.finish();
      return rows.seal();
    }
  }

  private final class Contenders implements Writer {
    private final Worker worker;
    private final SelectedBatch admitted;
    private final Writer output;
    private @Nullable Condition admission;
    private MemoryBudget admissionMemory;

    /** Null once this worker has given up pruning. */
    private @Nullable Generation current;

    Contenders(Worker worker) {
      this.worker = worker;
      admitted = new SelectedBatch(layout.size(), worker.memory());
      current = new Generation(worker);
      output = candidates.newWriter(worker);
      admissionMemory = worker.memory().part();
    }

    @Override
    public void write(Batch batch) {
      Batch rows = admission == null ? batch : admitted.of(batch, admission.select(batch));
      if (rows.size() == 0) {
        return;
      }
      Generation held = current;
      if (held == null) {
        output.write(rows);
        return;
      }
      held.write(rows);
      // Pruning and passing on both copy the rows.
      if (2 * held.budget.reserved() > workspace.share().roomForEachWorker()) {
        passOn(held);
      } else if ((held.size - worker.batchRows() / 4) / 2 > relation.count()) {
        prune(held);
      }
    }

    @Override
    public void endMorsel() {
      output.endMorsel();
    }

    @Override
    public void finish() {
      if (current != null) {
        passOn(current);
      }
      output.finish();
    }

    private void passOn(Generation last) {
      RowStore rows = last.seal();
      PageReader reader = rows.newReader(worker);
      for (int page = 0; page < rows.pageCount(); page++) {
        reader.open(page);
        for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
          output.write(batch);
        }
      }
      last.budget.close();
      current = null;
    }

    private void prune(Generation old) {
      Generation next = new Generation(worker);
      Source.Reader best =
          new SortedRows(old.seal(), layout, relation.keys(), relation.count(), old.budget)
              .unsplit()
              .newReader(new Worker(old.budget, worker.batchRows()));
      best.open(0);
      for (Batch batch = best.next(); batch != null; batch = best.next()) {
        next.write(batch);
        if (next.size == relation.count()) {
          admitOnlyBefore(batch, batch.size() - 1);
        }
      }
      old.budget.close();
      current = next;
    }

    private void admitOnlyBefore(Batch batch, int row) {
      List<Value> bound =
          relation.keys().stream()
              .map(key -> batch.column(layout.indexOf(key.column())).get(row))
              .toList();
      admissionMemory.close();
      admissionMemory = worker.memory().part();
      admission =
          new ExpressionCompiler(layout, admissionMemory)
              .condition(OrderConditions.before(relation.keys(), bound));
      filter.tighten(bound.getFirst());
    }
  }
}
