package dev.narrows.spark.execution;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Rows that come in the same order from any source, so that another can go on where one fails. */
public final class Resuming<T> implements Iterator<T> {
  /** Gives the items after so many rows, or throws. */
  public interface Successor<T> {
    Iterator<T> after(NarrowsFailure failure, long rows);
  }

  private final Supplier<Iterator<T>> first;
  private final ToIntFunction<T> rowCounts;
  private final Successor<T> successor;
  private @Nullable Iterator<T> items;
  private long rows;

  public Resuming(Supplier<Iterator<T>> first, ToIntFunction<T> rowCounts, Successor<T> successor) {
    this.first = first;
    this.rowCounts = rowCounts;
    this.successor = successor;
  }

  public static <T> Iterator<T> skipping(long rows, Iterator<T> all) {
    for (long row = 0; row < rows && all.hasNext(); row++) {
      all.next();
    }
    return all;
  }

  @Override
  public boolean hasNext() {
    try {
      if (items == null) {
        items = first.get();
      }
      return items.hasNext();
    } catch (NarrowsFailure failure) {
      items = successor.after(failure, rows);
      return items.hasNext();
    }
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    T item = Objects.requireNonNull(items).next();
    rows += rowCounts.applyAsInt(item);
    return item;
  }
}
