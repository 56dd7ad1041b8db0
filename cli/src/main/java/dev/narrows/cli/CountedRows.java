package dev.narrows.cli;

import java.util.Locale;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Passes on a result's first rows, and counts the others. */
final class CountedRows implements BooleanSupplier {
  static final long ALL = Long.MAX_VALUE;

  /** Past this many rows that nobody sees, the exact number is not worth the wait. */
  private static final long MOST_COUNTED = 100_000;

  private final VectorSchemaRoot batch;
  private final BooleanSupplier next;
  private final long limit;
  private long count;
  private boolean isStopped;

  CountedRows(VectorSchemaRoot batch, BooleanSupplier next, long limit) {
    this.batch = batch;
    this.next = next;
    this.limit = limit;
  }

  @Override
  public boolean getAsBoolean() {
    while (next.getAsBoolean()) {
      long wanted = limit - count;
      count += batch.getRowCount();
      if (wanted > 0) {
        if (count > limit) {
          batch.setRowCount((int) wanted);
        }
        return true;
      }
      if (count > Math.max(limit, MOST_COUNTED)) {
        isStopped = true;
        return false;
      }
    }
    return false;
  }

  boolean leftAnyOut() {
    return count > limit;
  }

  String summary() {
    if (isStopped) {
      return String.format(
          Locale.ROOT,
          "first %,d of over %,d rows, query stopped",
          limit,
          Math.max(limit, MOST_COUNTED));
    }
    return leftAnyOut()
        ? String.format(Locale.ROOT, "first %,d of %,d rows", limit, count)
        : String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }
}
