package dev.narrows.translator.sql.substrait;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.SubstraitFunction;
import dev.narrows.translator.sql.algebra.TypeConversion;
import dev.narrows.translator.sql.algebra.WindowCall;
import io.substrait.expression.EnumArg;
import io.substrait.expression.Expression;
import io.substrait.expression.ExpressionCreator;
import io.substrait.expression.FieldReference;
import io.substrait.expression.ImmutableExpression;
import io.substrait.isthmus.CallConverter;
import io.substrait.isthmus.expression.CallConverters;
import io.substrait.type.Type;
import io.substrait.type.TypeCreator;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Converts one expression, and hands its operands and subqueries back to the relations' converter.
 */
final class ExpressionConverter {
  private static final CallConverter CAST = CallConverters.CAST.apply(TypeConversion.ISTHMUS);

  private final RelationConverter relations;

  /** The parameters of the lambdas around what is being converted, innermost first. */
  private final List<Operation> parameters = new ArrayList<>();

  ExpressionConverter(RelationConverter relations) {
    this.relations = relations;
  }

  Expression convert(RexNode expression) {
    return switch (expression) {
      case RexInputRef column ->
          FieldReference.newRootStructReference(column.getIndex(), typeOf(column));
      case RexLiteral literal -> LiteralWriter.write(literal, literal.isNull());
      default -> call((RexCall) expression);
    };
  }

  private Expression call(RexCall call) {
    Operation operation = Expressions.operationOf(call);
    if (call.isA(SqlKind.CAST) && typeOf(call).equals(typeOf(call.getOperands().getFirst()))) {
      // Substrait doesn't tell these two types apart.
      return relations.toExpression(call.getOperands().getFirst());
    }
    if (operation == null) {
      CallConverter converter = call.isA(SqlKind.CASE) ? CallConverters.CASE : CAST;
      return converter.convert(call, relations::toExpression).orElseThrow();
    }
    if (operation instanceof Operation.Lambda) {
      return lambda(call.getOperands().getFirst(), call.getOperands().getLast());
    }
    List<Expression> operands = call.getOperands().stream().map(relations::toExpression).toList();
    return switch (operation) {
      case SubstraitFunction function -> invocation(function, call, operands);
      case WindowCall window ->
          WindowWriter.write(window, call.getOperands(), operands, typeOf(call));
      case Operation.Parameter parameter ->
          FieldReference.builder()
              .lambdaParameterReferenceStepsOut(parameters.indexOf(parameter))
              .addSegments(FieldReference.StructField.of(0))
              .type(typeOf(call))
              .build();
      case Operation.InList _ ->
          Expression.SingleOrList.builder()
              .condition(operands.getFirst())
              .options(operands.subList(1, operands.size()))
              .build();
      case Operation.Constructor _ -> NestedWriter.construct(typeOf(call), asParts(call, operands));
      case Operation.StructField(int index) ->
          NestedWriter.reach(
              operands.getFirst(), FieldReference.StructField.of(index), typeOf(call));
      case Operation.ListElement(int offset) ->
          NestedWriter.reach(
              operands.getFirst(), FieldReference.ListElement.of(offset), typeOf(call));
      case Operation.MapValue _ -> {
        var key = (Expression.Literal) asParts(call, operands).getLast();
        yield NestedWriter.reach(operands.getFirst(), FieldReference.MapKey.of(key), typeOf(call));
      }
      case Operation.OuterColumn(int stepsOut, int index) ->
          FieldReference.newRootStructOuterReference(index, typeOf(call), stepsOut);
      case Operation.ScalarSubquery(RelNode query) ->
          Expression.ScalarSubquery.builder()
              .input(relations.apply(query))
              .type(typeOf(call))
              .build();
      case Operation.Exists(RelNode query) ->
          Expression.SetPredicate.builder()
              .predicateOp(Expression.PredicateOp.PREDICATE_OP_EXISTS)
              .tuples(relations.apply(query))
              .build();
      case Operation.InSubquery(RelNode query) ->
          Expression.InPredicate.builder()
              .needles(operands)
              .haystack(relations.apply(query))
              .build();
      case Operation.Measure _, Operation.GroupingBits _, Operation.Lambda _ ->
          throw new IllegalStateException(operation + " is outside its aggregation");
    };
  }

  @SuppressWarnings("deprecation") // The standard declares one result only in its older type.
  private Expression invocation(
      SubstraitFunction function, RexCall call, List<Expression> operands) {
    Type type = typeOf(call);
    boolean givesOlderType = function.name().equals("strptime_timestamp");
    Expression invocation =
        Expression.ScalarFunctionInvocation.builder()
            .declaration(Declarations.scalar(function, call.getOperands()))
            .addAllArguments(operands.subList(0, function.enumPosition()))
            .addAllArguments(function.enumArguments().stream().map(EnumArg::of).toList())
            .addAllArguments(operands.subList(function.enumPosition(), operands.size()))
            .options(Declarations.options(function))
            .outputType(givesOlderType ? TypeCreator.of(type.nullable()).TIMESTAMP_TZ : type)
            .build();
    return givesOlderType
        ? ExpressionCreator.cast(type, invocation, Expression.FailureBehavior.THROW_EXCEPTION)
        : invocation;
  }

  private Expression lambda(RexNode parameter, RexNode body) {
    parameters.addFirst(Objects.requireNonNull(Expressions.operationOf(parameter)));
    Expression converted = relations.toExpression(body);
    parameters.removeFirst();
    return ImmutableExpression.Lambda.builder()
        .parameters(TypeCreator.REQUIRED.struct(typeOf(parameter)))
        .body(converted)
        .build();
  }

  /** The operands, with each literal nullable, as the parts of a nested value are. */
  private static List<Expression> asParts(RexCall call, List<Expression> operands) {
    return IntStream.range(0, operands.size())
        .mapToObj(
            index ->
                call.getOperands().get(index) instanceof RexLiteral literal
                    ? LiteralWriter.write(literal, true)
                    : operands.get(index))
        .toList();
  }

  private static Type typeOf(RexNode expression) {
    return TypeConversion.ISTHMUS.toSubstrait(expression.getType());
  }
}
