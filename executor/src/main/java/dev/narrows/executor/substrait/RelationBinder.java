package dev.narrows.executor.substrait;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.WorkingTable;
import io.substrait.proto.FilterRel;
import io.substrait.proto.JoinRel;
import io.substrait.proto.ProjectRel;
import io.substrait.proto.Rel;
import io.substrait.proto.RelCommon;
import io.substrait.proto.SortRel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the relations of one query or subquery: the simple ones itself, and the rest by kind. */
final class RelationBinder {
  private final PlanContext context;
  private final @Nullable ExpressionBinder outer;

  RelationBinder(PlanContext context, @Nullable ExpressionBinder outer) {

    this.context = context;
    this.outer = outer;
  }

  /** The binder of a lateral join's right input. */
  RelationBinder forEachRowOf(Bound left) {
    return new RelationBinder(context, expressions(left.fields()));
  }

  /** The binder of a recursion's step. */
  RelationBinder inStep(WorkingTable table) {
    return new RelationBinder(context.withLastRound(table), outer);
  }

  Bound bind(Rel rel) {
    return context.recovery().attempt(rel, this);
  }

  Bound bindOrFail(Rel rel) {
    context.trail().enter(rel);
    context.subtrees().count(1);
    context.anchors().open(rel, outer == null ? 0 : outer.depth() + 1);
    String alias = Anchors.commonOf(rel).getHint().getAlias();
    if (!alias.isEmpty()) {
      allocator().origins().enter(alias);
    }
    Bound bound =
        switch (rel.getRelTypeCase()) {
          case READ -> emit(rel.getRead().getCommon(), new ReadBinder(this).bind(rel.getRead()));
          case FILTER -> emit(rel.getFilter().getCommon(), filter(rel.getFilter()));
          case PROJECT -> project(rel.getProject());
          case AGGREGATE ->
              emit(
                  rel.getAggregate().getCommon(),
                  new AggregateBinder(this).bind(rel.getAggregate()));
          case JOIN -> emit(rel.getJoin().getCommon(), new JoinBinder(this).bind(rel.getJoin()));
          case CROSS -> emit(rel.getCross().getCommon(), new JoinBinder(this).bind(rel.getCross()));
          case HASH_JOIN ->
              emit(
                  rel.getHashJoin().getCommon(), new KeyedJoinBinder(this).bind(rel.getHashJoin()));
          case MERGE_JOIN ->
              emit(
                  rel.getMergeJoin().getCommon(),
                  new KeyedJoinBinder(this).bind(rel.getMergeJoin()));
          case NESTED_LOOP_JOIN ->
              emit(
                  rel.getNestedLoopJoin().getCommon(),
                  new JoinBinder(this).bind(rel.getNestedLoopJoin()));
          case EXPAND ->
              emit(rel.getExpand().getCommon(), new ExpandBinder(this).bind(rel.getExpand()));
          case EXCHANGE ->
              emit(rel.getExchange().getCommon(), ExchangeBinder.bind(rel.getExchange(), this));
          case SET -> emit(rel.getSet().getCommon(), new SetBinder(this).bind(rel.getSet()));
          case WINDOW ->
              emit(
                  rel.getWindow().getCommon(),
                  new WindowBinder(this, bind(rel.getWindow().getInput())).bind(rel.getWindow()));
          case SORT -> emit(rel.getSort().getCommon(), new OrderBinder(this).bind(rel.getSort()));
          case FETCH ->
              emit(rel.getFetch().getCommon(), new OrderBinder(this).bind(rel.getFetch()));
          case EXTENSION_SINGLE ->
              emit(
                  rel.getExtensionSingle().getCommon(),
                  new ExtensionBinder(this).bind(rel.getExtensionSingle()));
          case REFERENCE ->
              context.subtrees().reference(rel.getReference().getSubtreeOrdinal(), this);
          case RELTYPE_NOT_SET -> ofLaterVersion(rel);
          default -> throw Refusal.ofKind("relation", rel.getRelTypeCase());
        };
    if (!alias.isEmpty()) {
      allocator().origins().leave(bound.relation());
    }
    context.anchors().close(rel, bound);
    context.trail().leave();
    return bound;
  }

  private Bound ofLaterVersion(Rel rel) {
    Optional<SortRel> top = VersionedField.TOP_N.messageIn(rel, SortRel.class);
    if (top.isPresent()) {
      return emit(top.get().getCommon(), new OrderBinder(this).bindTopN(top.get()));
    }
    JoinRel lateral =
        VersionedField.LATERAL_JOIN
            .messageIn(rel, JoinRel.class)
            .orElseThrow(() -> Refusal.ofKind("relation", rel.getRelTypeCase()));
    return emit(lateral.getCommon(), new JoinBinder(this).bindLateral(lateral));
  }

  List<Bound> bindAll(List<Rel> inputs) {
    List<Bound> bound = new ArrayList<>();
    for (Rel input : inputs) {
      bound.add(bind(input));
    }
    return bound;
  }

  PlanContext context() {
    return context;
  }

  ColumnAllocator allocator() {
    return context.allocator();
  }

  ExpressionBinder expressions(List<Column> fields) {
    return new ExpressionBinder(context, fields, outer);
  }

  Bound filter(Bound input, io.substrait.proto.Expression condition) {
    Expression bound = expressions(input.fields()).bindCondition(condition);
    return bound.equals(Literal.TRUE)
        ? input
        : new Bound(new Filter(input.relation(), bound), input.fields());
  }

  private Bound filter(FilterRel filter) {
    return filter(bind(filter.getInput()), filter.getCondition());
  }

  private static Bound emit(RelCommon common, Bound direct) {
    return new Bound(direct.relation(), emit(common, direct.fields()));
  }

  private static <T> List<T> emit(RelCommon common, List<T> direct) {
    if (!common.hasEmit()) {
      return direct;
    }
    return common.getEmit().getOutputMappingList().stream()
        .map(index -> Refusal.element(direct, index, "The emit's field"))
        .toList();
  }

  private Bound project(ProjectRel project) {
    Bound input = bind(project.getInput());
    List<Expression> direct = new ArrayList<>(input.fields());
    WindowBinder windows = new WindowBinder(this, input);
    direct.addAll(
        expressions(input.fields()).allowing(windows).bindAll(project.getExpressionsList()));
    Projector projector = new Projector(windows.build(), allocator());
    // An expression that is emitted twice is computed once.
    Map<Integer, Column> columns = new HashMap<>();
    List<Column> fields =
        emit(project.getCommon(), IntStream.range(0, direct.size()).boxed().toList()).stream()
            .map(
                position ->
                    columns.computeIfAbsent(position, _ -> projector.add(direct.get(position))))
            .toList();
    return new Bound(projector.build(), fields);
  }
}
