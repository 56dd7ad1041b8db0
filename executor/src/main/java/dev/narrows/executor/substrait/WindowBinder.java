package dev.narrows.executor.substrait;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.Frame;
import dev.narrows.executor.plan.Over;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.plan.WindowCall;
import dev.narrows.executor.plan.WindowFunction;
import dev.narrows.executor.plan.WindowFunction.Navigation;
import dev.narrows.executor.plan.WindowFunction.Ranking;
import dev.narrows.executor.type.Type;
import io.substrait.proto.AggregateFunction.AggregationInvocation;
import io.substrait.proto.AggregationPhase;
import io.substrait.proto.ConsistentPartitionWindowRel;
import io.substrait.proto.SortField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Collects the window calls of one relation into a window over its input. */
final class WindowBinder {
  private final PlanContext context;
  private final Bound input;
  private final ExpressionBinder expressions;
  private final Projector projector;

  /** Equal expressions get one column, so that equal windows are seen to be. */
  private final Map<Expression, Column> columns = new HashMap<>();

  private final List<WindowCall> calls = new ArrayList<>();

  WindowBinder(RelationBinder relations, Bound input) {
    this.input = input;
    context = relations.context();
    expressions = relations.expressions(input.fields());
    projector = new Projector(input.relation(), context.allocator());
    projector.addAll(input.fields());
  }

  /** The input, with a column for each call so far. */
  Relation build() {
    return calls.isEmpty()
        ? input.relation()
        : new Relation.Window(projector.build(), List.copyOf(calls));
  }

  Bound bind(ConsistentPartitionWindowRel window) {
    List<Expression> results = new ArrayList<>(input.fields());
    for (ConsistentPartitionWindowRel.WindowRelFunction function :
        window.getWindowFunctionsList()) {
      context.trail().enter(function);
      results.add(bind(WindowProto.of(function, window)));
      context.trail().leave();
    }
    Projector output = new Projector(build(), context.allocator());
    List<Column> fields = output.addAll(results);
    return new Bound(output.build(), fields);
  }

  Expression bind(WindowProto window) {
    io.substrait.proto.Expression.WindowFunction proto = window.call();
    Over over = over(proto);
    Frame frame = new FrameBinder(window, over, expressions).bind();
    String name = context.functions().baseName(proto.getFunctionReference());
    Expression result =
        switch (name) {
          case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist", "ntile" ->
              ranking(Ranking.valueOf(name.toUpperCase(Locale.ROOT)), window, over);
          case "lag", "lead", "first_value", "last_value", "nth_value" ->
              navigation(
                  Navigation.Target.valueOf(name.toUpperCase(Locale.ROOT)), window, over, frame);
          default -> aggregate(window, over, frame);
        };
    return proto.hasOutputType()
        ? Casts.to(SubstraitTypes.fromProto(proto.getOutputType()), result)
        : result;
  }

  private Over over(io.substrait.proto.Expression.WindowFunction proto) {
    List<Column> partition =
        expressions.bindAll(proto.getPartitionsList()).stream()
            .map(this::columnOf)
            .distinct()
            .toList();
    List<SortKey> order = new ArrayList<>();
    for (SortField field : proto.getSortsList()) {
      order.add(OrderBinder.sortKey(columnOf(expressions.bind(field.getExpr())), field));
    }
    return new Over(partition, List.copyOf(order));
  }

  private Expression ranking(Ranking function, WindowProto window, Over over) {
    String name = function.functionName();
    Refusal.require(!window.ignoresNulls(), name + " cannot ignore NULLs");
    int arity = function == Ranking.NTILE ? 1 : 0;
    FunctionCall call = arguments(name, window, arity, arity);
    call.requirePlain(name);
    List<Expression> arguments =
        call.arguments().stream().map(number -> count(number, name)).toList();
    // Behind a cast, the optimizer would not know a condition on a rank.
    boolean isNarrow = function.resultType().isInteger() && window.call().getOutputType().hasI32();
    return add(
        function,
        isNarrow ? Type.INTEGER : function.resultType(),
        arguments,
        over,
        Frame.WHOLE_PARTITION);
  }

  private Expression navigation(
      Navigation.Target target, WindowProto window, Over over, Frame frame) {
    Navigation function = new Navigation(target, window.ignoresNulls());
    String name = function.functionName();
    int least = target == Navigation.Target.NTH_VALUE ? 2 : 1;
    FunctionCall call = arguments(name, window, least, target.readsFrame() ? least : 3);
    List<Expression> arguments = new ArrayList<>(call.arguments());
    // A number below one is an error, but a NULL is none.
    boolean hasNumber =
        least == 2 && arguments.getLast() instanceof Literal number && !Casts.isNull(number);
    (hasNumber ? call.withoutOption("on_domain_error", "ERROR") : call).requirePlain(name);
    if (arguments.size() > 1) {
      arguments.set(1, count(arguments.get(1), name));
    }
    if (arguments.size() > 2) {
      List<Expression> values = Casts.unify(List.of(arguments.getFirst(), arguments.getLast()));
      arguments = List.of(values.getFirst(), arguments.get(1), values.getLast());
    }
    return add(
        function,
        arguments.getFirst().type(),
        arguments,
        over,
        target.readsFrame() ? frame : Frame.WHOLE_PARTITION);
  }

  /** The arguments of a function that is no aggregate. */
  private FunctionCall arguments(String name, WindowProto window, int least, int most) {
    io.substrait.proto.Expression.WindowFunction proto = window.call();
    Refusal.require(
        window.filter() == null
            && proto.getInvocation() != AggregationInvocation.AGGREGATION_INVOCATION_DISTINCT,
        name + " is no aggregate function, and so takes neither a filter nor DISTINCT");
    Refusal.require(
        proto.getPhase() == AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT
            || proto.getPhase() == AggregationPhase.AGGREGATION_PHASE_UNSPECIFIED,
        name + " has no phase but INITIAL_TO_RESULT");
    FunctionCall call =
        FunctionCall.bind(proto.getArgumentsList(), proto.getOptionsList(), expressions);
    int count = call.arguments().size();
    Refusal.require(
        count >= least && count <= most, name + " does not take " + count + " arguments");
    return call;
  }

  private static Expression count(Expression number, String function) {
    Refusal.require(
        number.type().isInteger() || Casts.isNull(number),
        function + " needs an integer, not " + number.type());
    return Casts.to(Type.BIGINT, number);
  }

  private Expression aggregate(WindowProto window, Over over, Frame frame) {
    Refusal.require(
        !window.ignoresNulls(),
        "Only lag, lead, first_value, last_value and nth_value can ignore NULLs");
    MeasureBinder binder = new MeasureBinder(context, expressions, List.of());
    Expression result = binder.bind(window.measure());
    binder.measures().forEach(measure -> add(WindowCall.aggregate(measure, over, frame)));
    return result;
  }

  private Column add(
      WindowFunction function, Type type, List<Expression> arguments, Over over, Frame frame) {
    Column result = context.allocator().newColumn(function.functionName(), type);
    add(new WindowCall(result, function, arguments, over, frame));
    return result;
  }

  /** The arguments are computed below the window, where they may have subqueries. */
  private void add(WindowCall call) {
    List<Expression> arguments =
        call.arguments().stream()
            .map(value -> value instanceof Literal ? value : columnOf(value))
            .toList();
    calls.add(new WindowCall(call.column(), call.function(), arguments, call.over(), call.frame()));
  }

  private Column columnOf(Expression value) {
    return columns.computeIfAbsent(value, projector::add);
  }
}
