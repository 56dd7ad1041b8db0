package dev.narrows.executor.input;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnStatistics;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.type.FieldPath;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.Batch;
import java.util.List;
import java.util.SequencedMap;

/** A table whose rows lie in pages, with nested values packed. */
public interface PagedTable extends Table {
  /** The pages, with a channel for each field. */
  Source pages();

  InputSample sample();

  /** How a value of this type lies in a page. */
  static Type storedAs(Type type) {
    return type instanceof Type.Nested ? Type.BINARY : type;
  }

  @Override
  default ColumnStatistics statistics(FieldPath path, Type type) {
    return sample().statistics(new ColumnRequest(path, type));
  }

  @Override
  default List<Batch> sample(SequencedMap<Column, FieldPath> columns) {
    return sample().batches(InputColumns.requests(columns.sequencedKeySet(), columns));
  }

  @Override
  default long rowCount() {
    return sample().tableRows();
  }

  /** The stage that sends a scan's rows downstream. */
  default Stage scan(Relation.Scan scan, Downstream downstream) {
    return InputScan.stage(scan, pages(), downstream);
  }
}
