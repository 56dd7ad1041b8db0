package dev.narrows.executor.input;

import dev.narrows.executor.operator.join.HashJoin;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.spill.Workspace;
import dev.narrows.executor.type.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;

/**
 * An input that many runs read, as the tasks of a Spark stage read a broadcast. They also share the
 * index of each join that builds on it. It is freed when its holder and all its users have let go.
 */
public final class HeldTable implements PagedTable, AutoCloseable {
  private final InputTable rows;
  private final Workspace workspace;
  private final Map<Object, Optional<HashJoin>> joins = new HashMap<>();
  private final AtomicInteger users = new AtomicInteger(1);

  /** The sealed rows, and the workspace for the indexes, are this table's own from now on. */
  public HeldTable(InputTable rows, Workspace workspace) {
    this.rows = rows;
    this.workspace = workspace;
  }

  /** Adds a user, who must close the table. False if it has been freed. */
  public boolean retain() {
    return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  /** The join that was built for an equal key, or else a new one. Empty if it does not fit. */
  public synchronized Optional<HashJoin> join(
      Object key, Function<Workspace, Optional<HashJoin>> builder) {
    return joins.computeIfAbsent(key, _ -> builder.apply(workspace));
  }

  @Override
  public boolean isShared() {
    return true;
  }

  @Override
  public String name() {
    return rows.name();
  }

  @Override
  public List<Field> fields() {
    return rows.fields();
  }

  @Override
  public Source pages() {
    return rows.pages();
  }

  @Override
  public InputSample sample() {
    return rows.sample();
  }

  @Override
  public void close() {
    if (users.decrementAndGet() == 0) {
      forgetJoins();
      rows.close();
      workspace.close();
    }
  }

  /** A compiled plan may go on naming this table. */
  private synchronized void forgetJoins() {
    joins.clear();
  }
}
