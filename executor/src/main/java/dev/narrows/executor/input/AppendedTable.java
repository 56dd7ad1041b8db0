package dev.narrows.executor.input;

import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.operator.store.Page;
import dev.narrows.executor.operator.store.PageReader;
import dev.narrows.executor.operator.store.RowSpool;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.type.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Sealed tables of the same fields, one after another. The largest is the sample of all. */
public record AppendedTable(List<InputTable> parts) implements PagedTable {
  @Override
  public String name() {
    return parts.getFirst().name();
  }

  @Override
  public List<Field> fields() {
    return parts.getFirst().fields();
  }

  @Override
  public long rowCount() {
    return parts.stream().mapToLong(InputTable::rowCount).sum();
  }

  @Override
  public InputSample sample() {
    return Collections.max(parts, Comparator.comparingLong(InputTable::rowCount)).sample();
  }

  @Override
  public Source pages() {
    List<Place> places = new ArrayList<>();
    for (InputTable part : parts) {
      for (int page = 0; page < part.pages().pageCount(); page++) {
        places.add(new Place(part.pages(), page));
      }
    }
    return new Source() {
      @Override
      public int morselCount() {
        return places.size();
      }

      @Override
      public Source.Reader newReader(Worker worker) {
        Loader loader = new Loader(worker.memory());
        return new PageReader(morsel -> loader.load(places.get(morsel)), fields().size(), worker);
      }
    };
  }

  private record Place(RowSpool spool, int page) {}

  /** Keeps the buffers of only one part. */
  private static final class Loader {
    private final MemoryBudget memory;
    private @Nullable Part current;

    private record Part(RowSpool spool, MemoryBudget memory, IntFunction<Page> pages) {}

    Loader(MemoryBudget memory) {
      this.memory = memory;
    }

    Page load(Place place) {
      if (current == null || !current.spool().equals(place.spool())) {
        if (current != null) {
          current.memory().close();
        }
        MemoryBudget own = memory.child("reading a table");
        current = new Part(place.spool(), own, place.spool().newLoader(own));
      }
      return current.pages().apply(place.page());
    }
  }
}
