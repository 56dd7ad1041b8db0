package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.relation.Rels;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.Expression.WindowFunction;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.WindowSpecDefinition;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The window of one call.
 *
 * @param rows the scope of the input
 * @param prepared window calls that are computed first, for others to read
 * @param computed the window calls of which the results are made
 */
public record Over(
    WindowSpecDefinition window, Scope rows, Columns<Term> prepared, Columns<Term> computed)
    implements Measures {
  @Override
  public Term add(AggregateFunction function, DataType type, Optional<Term> filter) {
    Term call = framed(function, type);
    Term filtered = filter.map(condition -> modify(call, "window_filter", condition)).orElse(call);
    return result(filtered);
  }

  @Override
  public boolean isWindow() {
    return true;
  }

  @Override
  public Term position() {
    DataType type = DataTypes.LongType;
    Call number = rows.call(Extension.ARITHMETIC, "row_number");
    return prepared.add(unframed(number.aggregating(type).build(), type), type);
  }

  Term result(Term call) {
    return computed.add(call, call.type());
  }

  /** A call that reads the whole partition. */
  Term unframed(AggregateFunction function, DataType type) {
    return term(call(function), type);
  }

  Term framed(AggregateFunction function, DataType type) {
    return new Frames(this).bound(call(function), type);
  }

  /** Applies one of our functions that change a window call. */
  Term modify(Term call, String modifier, Term... arguments) {
    return rows.call(Extension.NARROWS, modifier).of(call).of(arguments).returning(call.type());
  }

  WindowFunction.Builder call(AggregateFunction function) {
    return WindowFunction.newBuilder()
        .setFunctionReference(function.getFunctionReference())
        .addAllArguments(function.getArgumentsList())
        .addAllOptions(function.getOptionsList())
        .setOutputType(function.getOutputType())
        .setPhase(io.substrait.proto.AggregationPhase.AGGREGATION_PHASE_INITIAL_TO_RESULT)
        .setInvocation(function.getInvocation())
        .addAllPartitions(Terms.protos(rows.terms(Scala.list(window.partitionSpec()))))
        .addAllSorts(Rels.sortFields(Scala.list(window.orderSpec()), rows));
  }

  static Term term(WindowFunction.Builder call, DataType type) {
    return new Term(
        io.substrait.proto.Expression.newBuilder().setWindowFunction(call).build(), type);
  }
}
