package dev.narrows.executor.input;

import dev.narrows.executor.format.ColumnRequest;
import dev.narrows.executor.operator.FilterOperator;
import dev.narrows.executor.operator.ProjectOperator;
import dev.narrows.executor.operator.SplitOperator;
import dev.narrows.executor.pipeline.Downstream;
import dev.narrows.executor.pipeline.Source;
import dev.narrows.executor.pipeline.Stage;
import dev.narrows.executor.pipeline.Transform;
import dev.narrows.executor.pipeline.Worker;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.profile.Meter;
import java.util.List;

/** A scan of an input is its pages' rows, through the operators that any other rows would pass. */
final class InputScan {
  private InputScan() {}

  static Stage stage(Relation.Scan scan, Source rows, Downstream downstream) {
    List<Column> layout = List.copyOf(scan.fields().keySet());
    Downstream rest = ProjectOperator.before(downstream, layout, scan.output());
    if (!scan.filter().equals(Expression.Literal.TRUE)) {
      rest =
          SplitOperator.guard(
              rest.behind(FilterOperator.of(layout, scan.filter())),
              layout,
              List.of(scan.filter()));
    }
    List<ColumnRequest> requests = InputColumns.requests(layout, scan.fields());
    return rest.behind(worker -> unpacker(scan.table(), requests, worker)).fedBy(() -> rows);
  }

  private static Transform.Processor unpacker(
      Table table, List<ColumnRequest> requests, Worker worker) {
    InputColumns columns = new InputColumns(table.fields(), requests, worker.memory());
    Meter meter = worker.stopwatch().running();
    return stored -> {
      meter.add(Meter.Count.ROWS_BEFORE_FILTER, stored.size());
      return columns.of(stored);
    };
  }
}
