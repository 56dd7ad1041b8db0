package dev.narrows.executor;

import dev.narrows.executor.operator.result.ArrowTypes;
import dev.narrows.executor.optimizer.Optimizer;
import dev.narrows.executor.optimizer.PackNestedValues;
import dev.narrows.executor.optimizer.Rule;
import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Origins;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Table;
import dev.narrows.executor.substrait.Binder;
import dev.narrows.executor.substrait.ContextVariables;
import dev.narrows.executor.substrait.PlanParser;
import dev.narrows.executor.substrait.dialect.StandardPlan;
import dev.narrows.executor.type.Field;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A plan that is bound, optimized and immutable.
 *
 * @param width the most columns that any of its rows have
 */
record CompiledPlan(
    Query query,
    Origins origins,
    int width,
    List<Field> fields,
    Schema schema,
    TablesRead tables,
    String dialect,
    boolean holdsTheTime) {
  static CompiledPlan compile(byte[] plan, Catalog catalog, boolean optimize) {
    RememberingCatalog tables = new RememberingCatalog(catalog);
    ColumnAllocator allocator = new ColumnAllocator();
    StandardPlan standard = StandardPlan.of(PlanParser.parse(plan), tables);
    ContextVariables variables = new ContextVariables(standard.plan());
    Query bound = Binder.bind(standard.plan(), tables, variables, allocator);
    List<Field> fields =
        IntStream.range(0, bound.result().size())
            .mapToObj(
                index -> new Field(bound.names().get(index), bound.result().get(index).type()))
            .toList();
    Schema schema = ArrowTypes.schema(fields);
    Query query =
        optimize
            ? Optimizer.optimize(bound, allocator)
            : Optimizer.makeExecutable(bound, allocator);
    Query packed = PackNestedValues.apply(query, allocator);
    return new CompiledPlan(
        packed,
        allocator.origins(),
        BatchSize.width(packed),
        fields,
        schema,
        tables.tablesRead(),
        standard.explanation(),
        variables.timeWasRead());
  }

  /** The same plan over other tables of the same fields. It is right for any, if not the best. */
  CompiledPlan over(UnaryOperator<Table> others) {
    Rule replaceTables =
        relation ->
            relation instanceof Relation.Scan scan
                ? new Relation.Scan(
                    others.apply(scan.table()), scan.fields(), scan.filter(), scan.output())
                : relation;
    Query moved =
        new Query(replaceTables.applyBottomUp(query.root()), query.result(), query.names());
    return new CompiledPlan(
        moved, origins.over(others), width, fields, schema, tables, dialect, holdsTheTime);
  }
}
