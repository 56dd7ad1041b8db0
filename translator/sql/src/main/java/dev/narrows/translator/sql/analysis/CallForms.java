package dev.narrows.translator.sql.analysis;

import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.jspecify.annotations.Nullable;

/** A family of the operators and special forms that the parser gives as calls. */
interface CallForms {
  /** The families, which are asked in this order. */
  List<Function<ExpressionAnalyzer, CallForms>> ALL =
      List.of(
          Precedence::new,
          OuterAggregates::new,
          Quantifiers::new,
          Predicates::new,
          SymbolForms::new,
          DatetimeForms::new,
          NestedOperators::new,
          LambdaCalls::new,
          Operators::new,
          NestedForms::new,
          Generators::new,
          WindowCalls::new,
          SessionValues::new,
          // Any other call is of a function, by its name.
          FunctionCalls::new);

  /** The meaning of a call, or null if it is not of this family. */
  @Nullable RexNode analyze(SqlCall call);
}
