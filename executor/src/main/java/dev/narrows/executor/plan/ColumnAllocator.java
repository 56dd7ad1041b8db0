package dev.narrows.executor.plan;

import dev.narrows.executor.type.Type;

/** Gives out the column ids of one plan. */
public final class ColumnAllocator {
  private final Origins origins = new Origins();
  private int nextId;

  public Origins origins() {
    return origins;
  }

  public Column newColumn(String name, Type type) {
    Column column = new Column(nextId++, name, type);
    origins.note(column, null);
    return column;
  }

  /** An id for the uses of one shared subplan. */
  public int newSharedId() {
    return nextId++;
  }

  /** Another column of the same name and type. */
  public Column copyOf(Column column) {
    Column copy = new Column(nextId++, column.name(), column.type());
    origins.note(copy, column);
    return copy;
  }
}
