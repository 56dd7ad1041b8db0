package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.LogicOperands;
import dev.narrows.spark.translator.expression.OrderKeys;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.AtLeastNNonNulls;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.KnownFloatingPointNormalized;
import org.apache.spark.sql.catalyst.expressions.KnownNotContainsNull;
import org.apache.spark.sql.catalyst.expressions.KnownNotNull;
import org.apache.spark.sql.catalyst.expressions.KnownNullable;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.optimizer.NormalizeNaNAndZero;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import scala.Tuple2;

/** Comparisons, boolean logic and conditionals. The engine treats NaN and -0.0 as Spark does. */
final class LogicFunctions {
  private LogicFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(EqualTo.class, Extension.COMPARISON, "equal")
        .add(EqualNullSafe.class, Extension.COMPARISON, "is_not_distinct_from")
        .add(LessThan.class, ordering("lt"))
        .add(LessThanOrEqual.class, ordering("lte"))
        .add(GreaterThan.class, ordering("gt"))
        .add(GreaterThanOrEqual.class, ordering("gte"))
        .add(IsNull.class, Extension.COMPARISON, "is_null")
        .add(IsNotNull.class, Extension.COMPARISON, "is_not_null")
        .add(Not.class, Extension.BOOLEAN, "not")
        .add(And.class, (and, scope) -> scope.and(scope.terms(LogicOperands.of(and, And.class))))
        .add(Or.class, (or, scope) -> scope.or(scope.terms(LogicOperands.of(or, Or.class))))
        .add(Coalesce.class, Extension.COMPARISON, "coalesce")
        .add(
            If.class,
            (choice, scope) ->
                Terms.choose(
                    scope.term(choice.predicate()),
                    scope.term(choice.trueValue()),
                    scope.term(choice.falseValue())))
        .add(CaseWhen.class, LogicFunctions::caseWhen)
        .add(
            In.class, (in, scope) -> in(scope.term(in.value()), scope.terms(Scala.list(in.list()))))
        .add(InSet.class, LogicFunctions::inSet)
        .add(AtLeastNNonNulls.class, LogicFunctions::atLeast)
        .add(KnownNotNull.class, LogicFunctions::child)
        .add(KnownNullable.class, LogicFunctions::child)
        .add(KnownNotContainsNull.class, LogicFunctions::child)
        .add(KnownFloatingPointNormalized.class, LogicFunctions::child)
        .add(NormalizeNaNAndZero.class, LogicFunctions::normalize);
  }

  private static ExpressionTable.Translation<BinaryComparison> ordering(String name) {
    return (comparison, scope) ->
        scope
            .call(Extension.COMPARISON, name)
            .of(OrderKeys.ofAll(scope.children(comparison), scope))
            .returning(DataTypes.BooleanType);
  }

  private static Term caseWhen(CaseWhen choice, Scope scope) {
    List<Tuple2<Expression, Expression>> branches = Scala.list(choice.branches());
    return Terms.choose(
        branches.stream().map(branch -> scope.term(branch._1())).toList(),
        branches.stream().map(branch -> scope.term(branch._2())).toList(),
        Scala.optional(choice.elseValue())
            .map(scope::term)
            .orElseGet(() -> Literals.nullOf(choice.dataType())));
  }

  private static Term in(Term value, List<Term> options) {
    Unsupported.when(options.isEmpty(), "IN with an empty list");
    return Terms.in(value, options);
  }

  private static Term inSet(InSet in, Scope scope) {
    DataType type = in.child().dataType();
    List<Object> options = Scala.list(in.hset());
    // Whether a set tells the two zeros apart depends on how Spark evaluates it.
    Unsupported.when(
        (type instanceof FloatType || type instanceof DoubleType)
            && options.stream()
                .anyMatch(option -> option instanceof Number number && number.doubleValue() == 0),
        "A long IN list of floats that has a zero");
    return in(
        scope.term(in.child()), options.stream().map(option -> Literals.of(option, type)).toList());
  }

  /** What {@code na.drop} becomes. It counts NaN as missing. */
  private static Term atLeast(AtLeastNNonNulls test, Scope scope) {
    Term count = Literals.of(0);
    for (Term value : scope.children(test)) {
      Term present = scope.test("is_not_null", value);
      if (value.type() instanceof FloatType || value.type() instanceof DoubleType) {
        present = scope.and(List.of(present, scope.not(scope.test("is_nan", value))));
      }
      count =
          scope
              .call(Extension.ARITHMETIC, "add")
              .option("overflow", "SILENT")
              .of(count, Terms.choose(present, Literals.of(1), Literals.of(0)))
              .returning(DataTypes.IntegerType);
    }
    return scope.test("gte", count, Literals.of(test.n()));
  }

  /** Adding zero turns -0.0 into 0.0, and changes nothing else. */
  private static Term normalize(NormalizeNaNAndZero normalize, Scope scope) {
    DataType type = normalize.dataType();
    return scope
        .call(Extension.ARITHMETIC, "add")
        .of(scope.term(normalize.child()), Terms.cast(Literals.of(0), type))
        .returning(type);
  }

  private static Term child(Expression tag, Scope scope) {
    return scope.term(tag.children().head());
  }
}
