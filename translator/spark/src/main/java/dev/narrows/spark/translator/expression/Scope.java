package dev.narrows.spark.translator.expression;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedLambdaVariable;
import org.apache.spark.sql.catalyst.expressions.PlanExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.types.DataTypes;

/** Translates expressions over the columns of one input. */
public final class Scope {
  /** A translation may repeat an operand, and repeats within repeats grow exponentially. */
  private static final int MOST_BYTES = 16 << 20;

  private final PlanScope plan;
  private final Map<ExprId, Term> columns;
  private final Function<Expression, Optional<Term>> computed;

  /** The lambdas around the expressions, innermost first. */
  private final List<Lambda> lambdas;

  Scope(PlanScope plan, Map<ExprId, Term> columns) {
    this(plan, columns, expression -> Optional.empty(), List.of());
  }

  private Scope(
      PlanScope plan,
      Map<ExprId, Term> columns,
      Function<Expression, Optional<Term>> computed,
      List<Lambda> lambdas) {
    this.plan = plan;
    this.columns = columns;
    this.computed = computed;
    this.lambdas = lambdas;
  }

  /**
   * A scope that first asks whether an expression is there already, as an aggregate's result is.
   */
  public Scope knowing(Function<Expression, Optional<Term>> known) {
    return new Scope(
        plan,
        columns,
        expression -> known.apply(expression).or(() -> computed.apply(expression)),
        lambdas);
  }

  /** The scope of a lambda's body. */
  Scope inside(Lambda lambda) {
    return new Scope(
        plan, columns, computed, Stream.concat(Stream.of(lambda), lambdas.stream()).toList());
  }

  public Term term(Expression expression) {
    Term term = computed.apply(expression).orElseGet(() -> translate(expression));
    Unsupported.when(term.proto().getSerializedSize() > MOST_BYTES, "An expression this large");
    return term.as(expression.dataType());
  }

  public List<Term> terms(List<? extends Expression> expressions) {
    return expressions.stream().map(this::term).toList();
  }

  public List<Term> children(Expression expression) {
    return terms(Scala.list(expression.children()));
  }

  public Call call(Extension extension, String name) {
    return new Call(this, plan.declarations().anchor(extension, name));
  }

  /** A function of the standard's comparison extension that gives a boolean, such as "lt". */
  public Term test(String name, Term... operands) {
    return call(Extension.COMPARISON, name).of(operands).returning(DataTypes.BooleanType);
  }

  public Term and(List<Term> terms) {
    return call(Extension.BOOLEAN, "and").of(terms).returning(DataTypes.BooleanType);
  }

  public Term or(List<Term> terms) {
    return call(Extension.BOOLEAN, "or").of(terms).returning(DataTypes.BooleanType);
  }

  public Term not(Term term) {
    return call(Extension.BOOLEAN, "not").of(term).returning(DataTypes.BooleanType);
  }

  public Term coalesce(Term... terms) {
    return call(Extension.COMPARISON, "coalesce").of(terms).returning(terms[0].type());
  }

  /** The value of an argument that must be constant, as Spark holds it. Empty stands for NULL. */
  public static Optional<Object> constant(Expression argument, String what) {
    Unsupported.when(!argument.foldable(), what + " that is not constant");
    try {
      return Optional.ofNullable(argument.eval(InternalRow.empty()));
    } catch (RuntimeException failure) {
      throw Unsupported.of("A constant that fails");
    }
  }

  private Term translate(Expression expression) {
    if (expression instanceof Alias alias) {
      return term(alias.child());
    }
    if (expression instanceof UserDefinedExpression) {
      throw new Unsupported("A user-defined function runs in Spark");
    }
    if (expression instanceof PlanExpression<?> subquery) {
      return plan.subqueries().apply(subquery);
    }
    if (expression instanceof Literal literal) {
      return Literals.of(literal.value(), literal.dataType());
    }
    if (expression instanceof Attribute attribute) {
      return column(attribute);
    }
    if (expression instanceof NamedLambdaVariable variable) {
      return variable(variable);
    }
    ExpressionTable.Translation<Expression> translation =
        plan.table()
            .find(expression)
            .orElseThrow(() -> Unsupported.of("The function " + FunctionNames.first(expression)));
    plan.switches().requireExpression(expression);
    Types.toProto(expression.dataType());
    return translation.apply(expression, this);
  }

  private Term variable(NamedLambdaVariable variable) {
    return IntStream.range(0, lambdas.size())
        .mapToObj(stepsOut -> lambdas.get(stepsOut).variable(variable.exprId(), stepsOut))
        .flatMap(Optional::stream)
        .findFirst()
        .orElseThrow(() -> Unsupported.of("A variable outside its lambda"));
  }

  private Term column(Attribute attribute) {
    Types.toProto(attribute.dataType());
    Term column = columns.get(attribute.exprId());
    if (column == null) {
      throw Unsupported.of("A column from outside the operator's input");
    }
    return column;
  }
}
