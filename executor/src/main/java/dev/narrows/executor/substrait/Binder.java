package dev.narrows.executor.substrait;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Catalog;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import io.substrait.proto.Plan;
import io.substrait.proto.PlanRel;
import io.substrait.proto.RelRoot;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns a Substrait plan into a query over a catalog's tables. */
public final class Binder {
  /** The other failures speak of tables and values, and their place would only be noise. */
  private static final Set<ErrorCode> LOCATED =
      Set.of(ErrorCode.INVALID_PLAN, ErrorCode.UNSUPPORTED, ErrorCode.UNKNOWN_FUNCTION);

  private Binder() {}

  public static Query bind(
      Plan plan, Catalog catalog, ContextVariables variables, ColumnAllocator allocator) {
    UnreadFields.report(
        plan,
        fault -> {
          throw fault;
        });
    PlanContext context = PlanContext.of(plan, catalog, variables, allocator, Recovery.NONE);
    try {
      return bindRoot(plan, context);
    } catch (QueryException failure) {
      throw LOCATED.contains(failure.code()) ? context.trail().locate(failure) : failure;
    }
  }

  static Query bindRoot(Plan plan, PlanContext context) {
    RelRoot root = onlyRoot(plan);
    context.trail().enter(root);
    Bound result = new RelationBinder(context, null).bind(root.getInput());
    if (!Anchors.commonOf(root.getInput()).getHint().getAlias().isEmpty()) {
      context.allocator().origins().markRoot();
    }
    return named(result, root.getNamesList(), context.allocator());
  }

  /** The root also names the fields of structs, which a column then has in its type. */
  private static Query named(Bound result, List<String> names, ColumnAllocator allocator) {
    List<Type> types = result.fields().stream().map(Column::type).toList();
    List<Field> fields = StructNames.assign(types, names, "The root");
    Projector projector = new Projector(result.relation(), allocator);
    List<Column> columns = new ArrayList<>();
    for (Column column : result.fields()) {
      columns.add(projector.add(column, fields.get(columns.size()).type()));
    }
    return new Query(
        projector.build(), List.copyOf(columns), fields.stream().map(Field::name).toList());
  }

  private static RelRoot onlyRoot(Plan plan) {
    List<PlanRel> roots = plan.getRelationsList().stream().filter(PlanRel::hasRoot).toList();
    Refusal.require(!roots.isEmpty(), "None of the plan's relations is a root");
    if (roots.size() > 1) {
      throw QueryException.unsupported("A plan with several roots");
    }
    return roots.getFirst().getRoot();
  }
}
