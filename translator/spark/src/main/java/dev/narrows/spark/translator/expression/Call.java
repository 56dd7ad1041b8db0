package dev.narrows.spark.translator.expression;

import io.substrait.proto.AggregateFunction;
import io.substrait.proto.FunctionArgument;
import io.substrait.proto.FunctionOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;

/**
 * A call of a function, as it is put together. Arguments keep the order in which they are given.
 */
public final class Call {
  private final Scope scope;
  private final int anchor;
  private final List<FunctionArgument> arguments = new ArrayList<>();
  private final List<FunctionOption> options = new ArrayList<>();

  Call(Scope scope, int anchor) {
    this.scope = scope;
    this.anchor = anchor;
  }

  public Call of(Expression... values) {
    return of(scope.terms(List.of(values)));
  }

  public Call of(Term... values) {
    return of(List.of(values));
  }

  public Call of(List<Term> values) {
    values.forEach(
        value -> arguments.add(FunctionArgument.newBuilder().setValue(value.proto()).build()));
    return this;
  }

  /** Takes the expression's children as the arguments, and gives its type. */
  public Term like(Expression expression) {
    return of(scope.children(expression)).returning(expression.dataType());
  }

  public Call enumeration(String value) {
    arguments.add(FunctionArgument.newBuilder().setEnum(value).build());
    return this;
  }

  public Call option(String name, String value) {
    options.add(FunctionOption.newBuilder().setName(name).addPreference(value).build());
    return this;
  }

  /** Where the function's own result has another type, the engine casts it as the standard does. */
  public Term returning(DataType type) {
    io.substrait.proto.Expression.Builder call = io.substrait.proto.Expression.newBuilder();
    call.getScalarFunctionBuilder()
        .setFunctionReference(anchor)
        .addAllArguments(arguments)
        .addAllOptions(options)
        .setOutputType(Types.toProto(type));
    return new Term(call.build(), type);
  }

  public AggregateFunction.Builder aggregating(DataType type) {
    return AggregateFunction.newBuilder()
        .setFunctionReference(anchor)
        .addAllArguments(arguments)
        .addAllOptions(options)
        .setOutputType(Types.toProto(type));
  }
}
