package dev.narrows.executor.operator.store;

import com.google.common.base.Suppliers;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.memory.MemoryShare;
import dev.narrows.executor.pipeline.Sink;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.spill.Block;
import dev.narrows.executor.spill.SpillFiles;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps rows in their order, in memory or on disk. Once sealed it is a source that can be read any
 * number of times, and its pages can be loaded by number.
 */
public final class RowSpool implements Sink, Source, NumberedPages, AutoCloseable {
  private final List<Type> types;
  private final MemoryShare share;
  private final MemoryBudget memory;
  private final SpillFiles files;
  private final List<Entry> entries = new ArrayList<>();
  private final Queue<Entry> inMemory = new ConcurrentLinkedQueue<>();

  /** A page of one morsel. It has either its rows or their block. */
  private static final class Entry {
    final long morsel;
    final int size;
    @Nullable OwnedPage rows;
    @Nullable Block block;

    Entry(long morsel, OwnedPage rows) {
      this.morsel = morsel;
      this.rows = rows;
      size = rows.page().size();
    }

    void spill(PageEncoder encoder) {
      OwnedPage spilled = Objects.requireNonNull(rows);
      block = encoder.write(spilled.page());
      rows = null;
      spilled.memory().close();
    }
  }

  /** The name completes "out of memory in ...". */
  public RowSpool(List<Column> columns, Workspace workspace, String name) {
    types = Column.typesOf(columns);
    share = workspace.share();
    memory = workspace.memory().pagedChild(name);
    files = workspace.newFiles();
  }

  @Override
  public Writer newWriter(Worker worker) {
    return new MorselWriter(worker);
  }

  /** What must run between the last writer and the first reader. */
  public Stage seal() {
    return new Stage.Deferred(
        () -> {
          entries.sort(Comparator.comparingLong(entry -> entry.morsel));
          int spills = share.mayKeep(memory.reserved(), 0) ? 0 : inMemory.size();
          return List.of(
              Stage.forEach(
                  spills,
                  worker -> {
                    PageEncoder encoder = new PageEncoder(files, worker.memory());
                    return _ -> inMemory.remove().spill(encoder);
                  }));
        });
  }

  public long rowCount() {
    return entries.stream().mapToLong(entry -> entry.size).sum();
  }

  public boolean isInMemory() {
    return inMemory.size() == entries.size();
  }

  /** The memory that the rows take. */
  public long bytes() {
    return memory.reserved();
  }

  /** The number of pages. None is empty. */
  @Override
  public int morselCount() {
    return entries.size();
  }

  @Override
  public int pageCount() {
    return entries.size();
  }

  @Override
  public int pageSize(int number) {
    return entries.get(number).size;
  }

  @Override
  public IntFunction<Page> newLoader(MemoryBudget workerMemory) {
    PageDecoder decoder = new PageDecoder(files, types.size(), workerMemory);
    return number -> {
      Entry entry = entries.get(number);
      return entry.rows != null
          ? entry.rows.page()
          : decoder.read(Objects.requireNonNull(entry.block));
    };
  }

  @Override
  public PageReader newReader(Worker worker) {
    return new PageReader(newLoader(worker.memory())::apply, types.size(), worker);
  }

  /** Frees the rows before the query ends. */
  @Override
  public void close() {
    entries.clear();
    inMemory.clear();
    memory.close();
    files.close();
  }

  private synchronized void add(Entry entry) {
    entries.add(entry);
    inMemory.add(entry);
  }

  private final class MorselWriter implements Writer {
    private final Supplier<PageEncoder> encoder;
    private final LongStringGuard guard;
    private PageBuilder page = new PageBuilder(types, memory);
    private long morsel;

    MorselWriter(Worker worker) {
      encoder = Suppliers.memoize(() -> new PageEncoder(files, worker.memory()));
      guard = new LongStringGuard(types, worker.memory(), this::append);
    }

    @Override
    public void beginMorsel(long sequence) {
      morsel = sequence;
    }

    @Override
    public void write(Batch batch) {
      guard.write(batch);
    }

    private void append(Batch batch) {
      if (!page.hasRoomFor(batch.size())) {
        turnTo(page.another());
      }
      page.append(batch);
      // A page for each batch frees memory faster than it is taken, and keeps a step short.
      Entry oldest = share.mustSpill(memory.reserved()) ? inMemory.poll() : null;
      if (oldest != null) {
        oldest.spill(encoder.get());
      }
    }

    @Override
    public void endMorsel() {
      if (page.size() > 0) {
        turnTo(new PageBuilder(types, memory));
      }
    }

    @Override
    public void finish() {
      endMorsel();
    }

    private void turnTo(PageBuilder next) {
      add(new Entry(morsel, page.finish()));
      page = next;
    }
  }
}
