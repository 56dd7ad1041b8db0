package dev.narrows.executor.plan;

import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import java.util.List;
import java.util.SequencedMap;

/** A snapshot of a table. Apart from the fields, what it tells only guides choices. */
public interface Table {
  String name();

  List<Field> fields();

  long rowCount();

  /** Computed when first asked for, from footers and a sample, and then kept. */
  ColumnStatistics statistics(FieldPath path, Type type);

  /**
   * A few thousand rows from all over the table, or all rows of a small one: always the same rows.
   * Its channels are the given columns, as a scan would read them. The batches are immutable, so
   * any thread may use them at any time.
   */
  List<Batch> sample(SequencedMap<Column, FieldPath> columns);

  /** Whether a join's index of this table serves many runs, and so costs each next to nothing. */
  default boolean isShared() {
    return false;
  }

  /** The part of this table in which the scan's filter may pass rows. It serves only estimates. */
  default Table partFor(Relation.Scan scan) {
    return this;
  }
}
