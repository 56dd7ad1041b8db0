package dev.narrows.executor.expression;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.Kernel;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression;
import dev.narrows.executor.plan.Lambda;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The functions that take a list and a lambda. */
public record ListLambda(Kind kind, List<Column> parameters, Expression body) implements Lambda {
  /** What is done with the body's values. */
  public enum Kind {
    TRANSFORM,
    FILTER,
    ANY_MATCH,
    ALL_MATCH,

    /** Each is the next element's accumulator, which is the second parameter. */
    SPARK_FOLD
  }

  /**
   * The call for a body that reads the variables, and any columns of the list's own row.
   *
   * @param sources the list, and a fold's first accumulator
   * @param variables the element, and a fold's accumulator
   */
  public static Expression call(
      Kind kind, List<Expression> sources, List<Column> variables, Expression body) {
    Map<Expression, Column> parameters = new LinkedHashMap<>();
    Map<Column, Expression> blanks = new HashMap<>();
    for (Column variable : variables) {
      parameterFor(variable, parameters);
      blanks.put(variable, new Expression.Literal(variable.type(), Value.NULL));
    }
    Expression closed = close(body, blanks, parameters);
    List<Expression> arguments = new ArrayList<>(sources);
    parameters.keySet().stream().skip(sources.size()).forEach(arguments::add);
    return new Expression.Call(
        new ListLambda(kind, List.copyOf(parameters.values()), closed), List.copyOf(arguments));
  }

  /** What is the same for every element becomes an argument, unless it may fail for none. */
  private static Expression close(
      Expression part, Map<Column, Expression> blanks, Map<Expression, Column> parameters) {
    if (part instanceof Expression.Literal) {
      return part;
    }
    boolean readsElement = !part.substitute(blanks).equals(part);
    if (part instanceof Expression.Subquery && readsElement) {
      throw QueryException.unsupported("A subquery that reads a lambda's parameter");
    }
    boolean isArgument =
        part instanceof Column
            || part instanceof Expression.Subquery
            || !(readsElement || part.canFail() || part.isVolatile());
    return isArgument
        ? parameterFor(part, parameters)
        : part.mapChildren(child -> close(child, blanks, parameters));
  }

  /** Numbering the parameters by position makes equal lambdas equal. */
  private static Column parameterFor(Expression argument, Map<Expression, Column> parameters) {
    return parameters.computeIfAbsent(
        argument, _ -> new Column(-1 - parameters.size(), "parameter", argument.type()));
  }

  @Override
  public Lambda withBody(Expression other) {
    return new ListLambda(kind, parameters, other);
  }

  @Override
  public String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public List<Type> argumentTypes() {
    List<Type> types = new ArrayList<>(parameters.stream().map(Column::type).toList());
    types.set(0, new Type.ListOf(types.getFirst()));
    return types;
  }

  @Override
  public Type resultType() {
    return switch (kind) {
      case TRANSFORM -> new Type.ListOf(body.type());
      case FILTER -> argumentTypes().getFirst();
      case ANY_MATCH, ALL_MATCH -> Type.BOOLEAN;
      case SPARK_FOLD -> parameters.get(1).type();
    };
  }

  @Override
  public boolean canFail() {
    return body.canFail();
  }

  @Override
  public boolean isVolatile() {
    return body.isVolatile();
  }

  @Override
  public boolean propagatesNulls() {
    return parameters.size() == 1;
  }

  @Override
  public Kernel newKernel(List<Optional<Value>> literals, MemoryBudget memory) {
    if (kind == Kind.TRANSFORM && isField(body)) {
      return (arguments, _) -> {
        ListVector lists = (ListVector) arguments[0];
        return lists.withElements(field(body, lists.elements()));
      };
    }
    return kind == Kind.SPARK_FOLD ? new FoldKernel(this, memory) : new LambdaKernel(this, memory);
  }

  /** The fields of the elements are vectors already, so they need no copy. */
  private boolean isField(Expression part) {
    return part instanceof Expression.Member(Expression struct, _)
        ? isField(struct)
        : part.equals(parameters.getFirst());
  }

  private static Vector field(Expression part, Vector elements) {
    return part instanceof Expression.Member(Expression struct, int index)
        ? ((StructVector) field(struct, elements)).fields()[index]
        : elements;
  }
}
