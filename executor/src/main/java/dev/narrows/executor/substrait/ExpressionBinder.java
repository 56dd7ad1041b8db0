package dev.narrows.executor.substrait;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.BoundFunction;
import dev.narrows.executor.function.ScalarFunctions;
import dev.narrows.executor.function.spark.hash.BloomProbe;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Expression.Branch;
import dev.narrows.executor.plan.Expression.Case;
import dev.narrows.executor.plan.Expression.Comparison.Operator;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import io.substrait.proto.Expression.FieldReference;
import io.substrait.proto.Expression.IfThen;
import io.substrait.proto.Expression.MultiOrList;
import io.substrait.proto.Expression.ReferenceSegment;
import io.substrait.proto.Expression.ScalarFunction;
import io.substrait.proto.Expression.SwitchExpression;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Binds the expressions of one relation. */
final class ExpressionBinder {
  private final PlanContext context;
  private final List<Column> fields;
  private final LambdaBinder lambdas;
  private final @Nullable ExpressionBinder outer;
  private @Nullable WindowBinder windows;

  /** The outer binder is that of the expression whose subquery holds this relation. */
  ExpressionBinder(PlanContext context, List<Column> fields, @Nullable ExpressionBinder outer) {
    this.context = context;
    this.fields = fields;
    this.outer = outer;
    lambdas = new LambdaBinder(this, context.allocator());
  }

  /** Lets the expressions have window calls, which the given binder collects. */
  ExpressionBinder allowing(WindowBinder newWindows) {
    windows = newWindows;
    return this;
  }

  Expression bind(io.substrait.proto.Expression proto) {
    return context.recovery().attempt(proto, this);
  }

  Expression bind(FieldReference reference) {
    return bind(io.substrait.proto.Expression.newBuilder().setSelection(reference).build());
  }

  Expression bindOrFail(io.substrait.proto.Expression proto) {
    context.trail().enter(proto);
    Expression bound =
        switch (proto.getRexTypeCase()) {
          case LITERAL -> Literals.bind(proto.getLiteral());
          case SELECTION -> reference(proto.getSelection());
          case SCALAR_FUNCTION, WINDOW_FUNCTION ->
              WindowProto.isWindowCall(proto, context.functions())
                  ? window(proto)
                  : call(proto.getScalarFunction());
          case CAST -> Casts.bind(proto.getCast(), bind(proto.getCast().getInput()));
          case LAMBDA_INVOCATION -> lambdas.invoke(proto.getLambdaInvocation());
          case NESTED -> NestedValues.construct(proto.getNested(), this);
          case IF_THEN -> ifThen(proto.getIfThen());
          case SWITCH_EXPRESSION -> switchOn(proto.getSwitchExpression());
          case SINGULAR_OR_LIST ->
              Predicates.in(
                  bind(proto.getSingularOrList().getValue()),
                  bindAll(proto.getSingularOrList().getOptionsList()));
          case MULTI_OR_LIST -> rowIn(proto.getMultiOrList());
          case DYNAMIC_PARAMETER -> context.parameters().bind(proto.getDynamicParameter());
          case EXECUTION_CONTEXT_VARIABLE ->
              context.variables().bind(proto.getExecutionContextVariable());
          case SUBQUERY ->
              new SubqueryBinder(this, new RelationBinder(context, this)).bind(proto.getSubquery());
          default -> throw Refusal.ofKind("expression", proto.getRexTypeCase());
        };
    context.trail().leave();
    return bound;
  }

  List<Expression> bindAll(List<io.substrait.proto.Expression> protos) {
    List<Expression> bound = new ArrayList<>();
    for (io.substrait.proto.Expression proto : protos) {
      bound.add(bind(proto));
    }
    return List.copyOf(bound);
  }

  Expression bindCondition(io.substrait.proto.Expression proto) {
    return Predicates.condition(bind(proto));
  }

  /** The number of subqueries around these expressions. */
  int depth() {
    return outer == null ? 0 : outer.depth() + 1;
  }

  /** Whether the reference may need the fields of that binder. */
  boolean readsFrom(FieldReference reference, ExpressionBinder scope) {
    return equals(scope)
        ? !reference.hasExpression()
        : reference.hasOuterReference() && outer != null && outer.readsFrom(reference, scope);
  }

  private Expression reference(FieldReference reference) {
    if (reference.hasMaskedReference()) {
      Masks masks = new Masks(reference.getMaskedReference());
      return reference.hasExpression()
          ? masks.ofValue(bind(reference.getExpression()))
          : masks.ofRow(rowOf(reference));
    }
    if (!reference.hasDirectReference()) {
      throw Refusal.ofKind("reference", reference.getReferenceTypeCase());
    }
    ReferenceSegment segment = reference.getDirectReference();
    if (reference.hasExpression()) {
      return NestedValues.follow(bind(reference.getExpression()), segment);
    }
    Refusal.require(
        segment.hasStructField(), "A reference to a row must start with a struct_field");
    ReferenceSegment.StructField field = segment.getStructField();
    Column column = Refusal.element(rowOf(reference), field.getField(), "The field");
    return field.hasChild() ? NestedValues.follow(column, field.getChild()) : column;
  }

  private List<Column> rowOf(FieldReference reference) {
    return switch (reference.getRootTypeCase()) {
      case ROOT_REFERENCE, ROOTTYPE_NOT_SET -> fields;
      case OUTER_REFERENCE -> outerRow(reference.getOuterReference());
      case LAMBDA_PARAMETER_REFERENCE ->
          lambdas.parameters(reference.getLambdaParameterReference());
      default -> throw Refusal.ofKind("reference root", reference.getRootTypeCase());
    };
  }

  private List<Column> outerRow(FieldReference.OuterReference reference) {
    if (!VersionedField.REL_REFERENCE.isIn(reference)) {
      return enclosing(reference.getStepsOut()).fields;
    }
    return switch (context.anchors().find(VersionedField.REL_REFERENCE.intIn(reference))) {
      case Anchors.Enclosing(int depth) -> enclosing(depth() - depth).fields;
      case Anchors.Output(List<Column> row) -> {
        if (outer == null || !outer.sees(row)) {
          throw QueryException.unsupported(
              "A rel_reference to a row that no enclosing subquery is evaluated for");
        }
        yield row;
      }
    };
  }

  private boolean sees(List<Column> row) {
    return Set.copyOf(fields).containsAll(row) || (outer != null && outer.sees(row));
  }

  private Expression window(io.substrait.proto.Expression proto) {
    if (windows == null) {
      throw QueryException.unsupported("A window_function outside a project, or inside another");
    }
    return windows.bind(WindowProto.of(proto, context.functions()));
  }

  private ExpressionBinder enclosing(int steps) {
    if (steps < 1 || outer == null) {
      throw Refusal.invalid("An outer reference's steps_out leads to no enclosing relation");
    }
    return steps == 1 ? outer : outer.enclosing(steps - 1);
  }

  @SuppressWarnings("deprecation") // Looked at only to be refused.
  private Expression call(ScalarFunction function) {
    if (function.getArgsCount() > 0) {
      throw QueryException.unsupported("The deprecated field 'args'");
    }
    String name = context.functions().baseName(function.getFunctionReference());
    Type declared =
        function.hasOutputType() ? SubstraitTypes.fromProto(function.getOutputType()) : null;
    Optional<Expression> withLambda =
        LambdaBinder.kindOf(name).map(kind -> lambdas.call(kind, function));
    if (withLambda.isPresent()) {
      return declared == null ? withLambda.get() : Casts.to(declared, withLambda.get());
    }
    FunctionCall call =
        FunctionCall.bind(function.getArgumentsList(), function.getOptionsList(), this);
    return call(name, call, declared);
  }

  /** Calls a declared function on arguments that are bound already. */
  Expression call(int anchor, List<Expression> arguments) {
    return call(
        context.functions().baseName(anchor),
        new FunctionCall(List.of(), arguments, Map.of()),
        null);
  }

  private static Expression call(String name, FunctionCall call, @Nullable Type declared) {
    Expression result =
        name.equals(BloomProbe.NAME)
            ? bloomProbe(call.arguments())
            : Predicates.ofFunction(name, call.arguments());
    if (result == null) {
      BoundFunction resolved =
          ScalarFunctions.resolve(
              name, call.enumerations(), call.argumentTypes(), call.options(), declared);
      result = Casts.call(resolved, call.arguments());
    } else {
      call.requirePlain(name);
    }
    return declared == null ? result : Casts.to(declared, result);
  }

  private static Expression bloomProbe(List<Expression> arguments) {
    Refusal.require(
        arguments.stream().map(Expression::type).toList().equals(List.of(Type.BINARY, Type.BIGINT)),
        "The function " + BloomProbe.NAME + " takes a binary and an i64");
    if (!(arguments.getFirst() instanceof Literal filter)) {
      throw QueryException.unsupported("A Bloom filter that is not a literal");
    }
    return filter.value() instanceof Value.OfBytes(byte[] bytes)
        ? new Expression.Call(new BloomProbe(bytes), List.of(arguments.getLast()))
        : new Literal(Type.BOOLEAN, Value.NULL);
  }

  private Expression ifThen(IfThen ifThen) {
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (IfThen.IfClause clause : ifThen.getIfsList()) {
      conditions.add(bindCondition(clause.getIf()));
      results.add(bind(clause.getThen()));
    }
    return branches(conditions, results, ifThen.hasElse() ? bind(ifThen.getElse()) : null);
  }

  private Expression switchOn(SwitchExpression choice) {
    Expression match = bind(choice.getMatch());
    Predicates.requireRepeatable(match, choice.getIfsCount());
    List<Expression> conditions = new ArrayList<>();
    List<Expression> results = new ArrayList<>();
    for (SwitchExpression.IfValue clause : choice.getIfsList()) {
      conditions.add(Casts.compare(Operator.EQUAL, match, Literals.bind(clause.getIf())));
      results.add(bind(clause.getThen()));
    }
    return branches(conditions, results, choice.hasElse() ? bind(choice.getElse()) : null);
  }

  private static Expression branches(
      List<Expression> conditions, List<Expression> results, @Nullable Expression otherwise) {
    Refusal.require(!conditions.isEmpty(), "A conditional expression has no 'ifs'");
    results.add(otherwise == null ? new Literal(results.getFirst().type(), Value.NULL) : otherwise);
    List<Expression> unified = Casts.unify(results);
    List<Branch> branches =
        IntStream.range(0, conditions.size())
            .mapToObj(index -> new Branch(conditions.get(index), unified.get(index)))
            .toList();
    return new Case(branches, unified.getLast());
  }

  private Expression rowIn(MultiOrList list) {
    List<Expression> row = bindAll(list.getValueList());
    row.forEach(value -> Predicates.requireRepeatable(value, list.getOptionsCount()));
    return Predicates.or(
        list.getOptionsList().stream()
            .map(option -> Predicates.rowsEqual(row, bindAll(option.getFieldsList())))
            .toList());
  }
}
