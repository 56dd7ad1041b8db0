package dev.narrows.executor.substrait;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.expression.ListLambda;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import io.substrait.proto.Expression.FieldReference.LambdaParameterReference;
import io.substrait.proto.Expression.LambdaInvocation;
import io.substrait.proto.Expression.ScalarFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Binds the lambdas in one relation's expressions, and the functions that take them. */
final class LambdaBinder {
  private final ExpressionBinder expressions;
  private final ColumnAllocator allocator;

  /** The parameters of the lambdas around what is being bound, innermost first. */
  private final List<List<Column>> enclosing = new ArrayList<>();

  LambdaBinder(ExpressionBinder expressions, ColumnAllocator allocator) {
    this.expressions = expressions;
    this.allocator = allocator;
  }

  static Optional<ListLambda.Kind> kindOf(String function) {
    return Stream.of(ListLambda.Kind.values())
        .filter(kind -> kind.name().toLowerCase(Locale.ROOT).equals(function))
        .findFirst();
  }

  List<Column> parameters(LambdaParameterReference reference) {
    return Refusal.element(enclosing, reference.getStepsOut(), "A lambda reference's steps_out");
  }

  Expression call(ListLambda.Kind kind, ScalarFunction function) {
    String name = kind.name().toLowerCase(Locale.ROOT);
    boolean folds = kind == ListLambda.Kind.SPARK_FOLD;
    int last = folds ? 2 : 1;
    Refusal.require(
        function.getArgumentsCount() == last + 1 && function.getArguments(last).hasValue(),
        "The function " + name + " takes a list" + (folds ? ", a value" : "") + " and a lambda");
    FunctionCall call =
        FunctionCall.bind(
            function.getArgumentsList().subList(0, last), function.getOptionsList(), expressions);
    call.requirePlain(name);
    Expression list = call.arguments().getFirst();
    if (!(list.type() instanceof Type.ListOf(Type elementType))) {
      throw Refusal.invalid("The function " + name + " takes a list, not " + list.type());
    }
    io.substrait.proto.Expression lambda = function.getArguments(last).getValue();
    if (!folds && lambda.getLiteral().getNull().hasFunc()) {
      Type result =
          SubstraitTypes.fromProto(lambda.getLiteral().getNull().getFunc().getReturnType());
      return new Expression.Literal(
          kind == ListLambda.Kind.TRANSFORM
              ? new Type.ListOf(result)
              : kind == ListLambda.Kind.FILTER ? list.type() : Type.BOOLEAN,
          Value.NULL);
    }
    if (!lambda.hasLambda()) {
      throw QueryException.unsupported("A function argument of " + name + " that is not a lambda");
    }
    Column element = allocator.newColumn("element", elementType);
    if (folds) {
      Column accumulator = allocator.newColumn("accumulator", call.argumentTypes().getLast());
      Expression next = apply(lambda.getLambda(), List.of(accumulator, element));
      return ListLambda.call(
          kind,
          call.arguments(),
          List.of(element, accumulator),
          Casts.to(accumulator.type(), next));
    }
    Expression body = apply(lambda.getLambda(), List.of(element));

    return ListLambda.call(
        kind,
        List.of(list),
        List.of(element),
        kind == ListLambda.Kind.TRANSFORM ? body : Predicates.condition(body));
  }

  Expression invoke(LambdaInvocation invocation) {
    return apply(
        invocation.getLambda(), expressions.bindAll(invocation.getArguments().getFieldsList()));
  }

  /** The body, with the arguments in the places of the parameters. */
  private Expression apply(
      io.substrait.proto.Expression.Lambda lambda, List<Expression> arguments) {
    List<Column> parameters =
        lambda.getParameters().getTypesList().stream()
            .map(type -> allocator.newColumn("parameter", SubstraitTypes.fromProto(type)))
            .toList();
    Refusal.require(
        parameters.size() == arguments.size(),
        "A lambda has %d parameters, for %d arguments"
            .formatted(parameters.size(), arguments.size()));
    Expression body;
    enclosing.addFirst(parameters);
    try {
      body = expressions.bind(lambda.getBody());
    } finally {
      enclosing.removeFirst();
    }
    Map<Expression, Integer> uses = new HashMap<>();
    body.forEachNode(
        node -> {
          if (node instanceof Column) {
            uses.merge(node, 1, Integer::sum);
          }
        });
    Map<Column, Expression> values = new HashMap<>();
    for (int index = 0; index < parameters.size(); index++) {
      Column parameter = parameters.get(index);
      Predicates.requireRepeatable(arguments.get(index), uses.getOrDefault(parameter, 0));
      values.put(parameter, Casts.to(parameter.type(), arguments.get(index)));
    }
    return body.substitute(values);
  }
}
