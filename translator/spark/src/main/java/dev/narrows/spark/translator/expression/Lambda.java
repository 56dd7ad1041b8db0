package dev.narrows.spark.translator.expression;

import io.substrait.proto.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.types.DataType;

/**
 * A lambda, as it is put together. A reference counts the lambdas between itself and its parameter,
 * so a term that was made outside a lambda must not be put inside it.
 */
public final class Lambda {
  private final List<DataType> types;
  private final Map<ExprId, IntFunction<Term>> variables = new HashMap<>();

  private Lambda(List<DataType> types) {
    this.types = types;
  }

  /** A lambda of one parameter, whose body reads nothing else. */
  public static Term of(DataType parameter, UnaryOperator<Term> body) {
    Lambda lambda = new Lambda(List.of(parameter));
    return lambda.giving(body.apply(lambda.parameter(0, 0)));
  }

  /** A lambda of one parameter, whose body makes its other terms in the scope that it is given. */
  public static Term of(DataType parameter, BiFunction<Term, Scope, Term> body, Scope scope) {
    Lambda lambda = new Lambda(List.of(parameter));
    return lambda.giving(body.apply(lambda.parameter(0, 0), scope.inside(lambda)));
  }

  /** A lambda of one of Spark's variables, which gives the result for an expression's value. */
  public static Term ofVariable(
      NamedLambdaVariable variable, Expression value, UnaryOperator<Term> result, Scope scope) {
    Lambda lambda = new Lambda(List.of(variable.dataType()));
    lambda.variables.put(variable.exprId(), stepsOut -> lambda.parameter(0, stepsOut));
    return lambda.giving(result.apply(scope.inside(lambda).term(value)));
  }

  /** A lambda with a parameter for each variable of Spark's. */
  public static Term of(Expression function, Scope scope) {
    List<NamedExpression> arguments = variablesOf(function);
    Lambda lambda =
        new Lambda(arguments.stream().map(each -> ((Expression) each).dataType()).toList());
    for (int index = 0; index < arguments.size(); index++) {
      int position = index;
      lambda.variables.put(
          arguments.get(index).exprId(), stepsOut -> lambda.parameter(position, stepsOut));
    }
    return lambda.giving(scope.inside(lambda).term(bodyOf(function)));
  }

  /**
   * A lambda of one struct, whose fields are the variables of Spark's.
   *
   * @param result gives the body from the struct and from the value of Spark's lambda
   */
  public static Term ofFields(
      DataType struct, Expression function, BinaryOperator<Term> result, Scope scope) {
    List<NamedExpression> arguments = variablesOf(function);
    Lambda lambda = new Lambda(List.of(struct));
    for (int index = 0; index < arguments.size(); index++) {
      int field = index;
      lambda.variables.put(
          arguments.get(index).exprId(),
          stepsOut -> Terms.member(lambda.parameter(0, stepsOut), field));
    }
    return lambda.giving(
        result.apply(lambda.parameter(0, 0), scope.inside(lambda).term(bodyOf(function))));
  }

  public static boolean isIdentity(Expression function) {
    return bodyOf(function) instanceof NamedLambdaVariable variable
        && variable.exprId().equals(variablesOf(function).get(0).exprId());
  }

  public static List<NamedExpression> variablesOf(Expression function) {
    return Scala.list(((LambdaFunction) function).arguments());
  }

  public static Expression bodyOf(Expression function) {
    return ((LambdaFunction) function).function();
  }

  Optional<Term> variable(ExprId id, int stepsOut) {
    return Optional.ofNullable(variables.get(id)).map(variable -> variable.apply(stepsOut));
  }

  private Term parameter(int index, int stepsOut) {
    io.substrait.proto.Expression.Builder reference =
        Terms.field(index, types.get(index)).proto().toBuilder();
    reference.getSelectionBuilder().getLambdaParameterReferenceBuilder().setStepsOut(stepsOut);
    return new Term(reference.build(), types.get(index));
  }

  /** The term has the type of the body. */
  private Term giving(Term body) {
    io.substrait.proto.Expression.Builder lambda = io.substrait.proto.Expression.newBuilder();
    lambda
        .getLambdaBuilder()
        .setBody(body.proto())
        .getParametersBuilder()
        .setNullability(Type.Nullability.NULLABILITY_REQUIRED)
        .addAllTypes(types.stream().map(Types::toProto).toList());
    return new Term(lambda.build(), body.type());
  }
}
