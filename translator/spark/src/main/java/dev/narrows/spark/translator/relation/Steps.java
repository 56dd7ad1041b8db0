package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.ExpandRel;
import io.substrait.proto.FetchRel;
import io.substrait.proto.Rel;
import io.substrait.proto.SetRel;
import io.substrait.proto.SortField;
import io.substrait.proto.SortRel;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.types.DataTypes;

/** The operators that are one relation each. Logical and physical plans describe them alike. */
public final class Steps {
  /** For an operator that only says how Spark should run. */
  public static final Step NOTHING = inputs -> inputs.get(0);

  private static final long ALL_ROWS = -1;

  private Steps() {}

  public static Step project(List<NamedExpression> results, List<Attribute> input, PlanScope plan) {
    List<Term> terms =
        plan.over(input).terms(results.stream().map(Expression.class::cast).toList());
    return inputs -> Rels.project(inputs.get(0), input.size(), terms);
  }

  public static Step filter(List<Expression> conjuncts, List<Attribute> input, PlanScope plan) {
    Scope scope = plan.over(input);
    Term condition = scope.and(scope.terms(conjuncts));
    return inputs -> Rels.filter(inputs.get(0), condition);
  }

  public static Step sort(List<SortOrder> order, List<Attribute> input, PlanScope plan) {
    List<SortField> fields = Rels.sortFields(order, plan.over(input));
    return inputs ->
        Rel.newBuilder()
            .setSort(SortRel.newBuilder().setInput(inputs.get(0)).addAllSorts(fields))
            .build();
  }

  public static Step limit(Expression count) {
    return fetch(0, rowCount(count));
  }

  public static Step offset(Expression count) {
    return fetch(rowCount(count), ALL_ROWS);
  }

  public static Step union() {
    return inputs ->
        Rel.newBuilder()
            .setSet(SetRel.newBuilder().setOp(SetRel.SetOp.SET_OP_UNION_ALL).addAllInputs(inputs))
            .build();
  }

  public static Step expand(
      List<List<Expression>> projections,
      List<Attribute> output,
      List<Attribute> input,
      PlanScope plan) {
    Scope scope = plan.over(input);
    ExpandRel.Builder expand = ExpandRel.newBuilder();
    for (int field = 0; field < output.size(); field++) {
      ExpandRel.SwitchingField.Builder values =
          expand.addFieldsBuilder().getSwitchingFieldBuilder();
      for (List<Expression> projection : projections) {
        values.addDuplicates(scope.term(projection.get(field)).proto());
      }
    }
    Unsupported.when(output.isEmpty(), "An expansion without columns");
    expand
        .getCommonBuilder()
        .getEmitBuilder()
        .addAllOutputMapping(IntStream.range(0, output.size()).boxed().toList());
    return inputs -> Rel.newBuilder().setExpand(expand.clone().setInput(inputs.get(0))).build();
  }

  /** The count is -1 for all the rows after the offset. */
  public static Step fetch(long offset, long count) {
    FetchRel.Builder fetch = FetchRel.newBuilder().setOffsetExpr(Literals.of(offset).proto());
    fetch.setCountExpr(
        (count == ALL_ROWS ? Literals.nullOf(DataTypes.LongType) : Literals.of(count)).proto());
    return inputs -> Rel.newBuilder().setFetch(fetch.clone().setInput(inputs.get(0))).build();
  }

  private static long rowCount(Expression count) {
    return Scope.constant(count, "A number of rows")
        .map(value -> ((Number) value).longValue())
        .filter(value -> value >= 0)
        .orElseThrow(() -> Unsupported.of("A number of rows that is NULL or negative"));
  }
}
