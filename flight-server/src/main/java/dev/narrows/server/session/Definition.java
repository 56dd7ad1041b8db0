package dev.narrows.server.session;

import dev.narrows.executor.input.AppendedTable;
import dev.narrows.executor.input.InputTable;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Table;
import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.Command;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** A table or a view that a statement or an upload has made. */
sealed interface Definition {
  String name();

  Command.Kind kind();

  /** Adds a user, who must release it. Its maker is the first. */
  void retain();

  void release();

  /** The budget stands for the text. */
  record View(CatalogEntry.View entry, MemoryBudget memory, AtomicInteger users)
      implements Definition {
    @Override
    public String name() {
      return entry.name();
    }

    @Override
    public Command.Kind kind() {
      return Command.Kind.VIEW;
    }

    @Override
    public void retain() {
      users.incrementAndGet();
    }

    @Override
    public void release() {
      if (users.decrementAndGet() == 0) {
        memory.close();
      }
    }
  }

  /** The rows of one upload or of several. Queries that have started never see more of them. */
  record Rows(List<Part> parts) implements Definition {
    record Part(InputTable rows, AtomicInteger users) {}

    static Rows of(InputTable rows) {
      return new Rows(List.of(new Part(rows, new AtomicInteger(1))));
    }

    Table table() {
      return parts.size() == 1
          ? parts.getFirst().rows()
          : new AppendedTable(parts.stream().map(Part::rows).toList());
    }

    @Override
    public String name() {
      return parts.getFirst().rows().name();
    }

    @Override
    public Command.Kind kind() {
      return Command.Kind.TABLE;
    }

    @Override
    public void retain() {
      parts.forEach(part -> part.users().incrementAndGet());
    }

    @Override
    public void release() {
      for (Part part : parts) {
        if (part.users().decrementAndGet() == 0) {
          part.rows().close();
        }
      }
    }
  }
}
