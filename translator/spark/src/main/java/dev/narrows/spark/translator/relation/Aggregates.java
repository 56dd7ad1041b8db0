package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.AggregateTable;
import dev.narrows.spark.translator.aggregate.Columns;
import dev.narrows.spark.translator.aggregate.DecimalSums;
import dev.narrows.spark.translator.aggregate.Measures;
import dev.narrows.spark.translator.aggregate.Zeros;
import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.Rel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.SessionWindow;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** Spark's logical aggregate: a grouping, and then the results as expressions over its output. */
public final class Aggregates implements Measures {
  private final Scope rows;
  private final Columns<Term> numbering;
  private final Columns<AggregateRel.Measure> measures;

  private Aggregates(Scope rows, int inputWidth, int keyCount) {
    this.rows = rows;
    numbering = new Columns<>(inputWidth);
    measures = new Columns<>(keyCount);
  }

  public static Step of(
      List<Expression> keys, List<NamedExpression> results, List<Attribute> input, PlanScope plan) {
    Scope rows = plan.over(input);
    Columns<io.substrait.proto.Expression> keyColumns = new Columns<>(0);
    Map<Expression, Term> keyFields = new HashMap<>();
    for (Expression key : keys) {
      Unsupported.when(isSession(key), "Grouping by session_window");
      Term value = rows.term(key);
      Term field = Zeros.unsignedWithin(keyColumns.add(value.proto(), key.dataType()), rows);
      keyFields.put((key instanceof Alias alias ? alias.child() : key).canonicalized(), field);
    }
    Aggregates grouping = new Aggregates(rows, input.size(), keyColumns.width());
    Scope groups =
        plan.over(List.of())
            .knowing(
                expression ->
                    DecimalSums.restored(expression) instanceof AggregateExpression call
                        ? Optional.of(
                            AggregateTable.translate(call, rows, grouping, plan.switches()))
                        : Optional.ofNullable(keyFields.get(expression.canonicalized())));
    List<Term> terms = results.stream().map(result -> groups.term((Expression) result)).toList();
    if (grouping.measures.width() == 0) {
      return grouping.ofNothing(terms);
    }
    return inputs ->
        Rels.project(
            grouping.over(inputs.get(0), keyColumns.computed()), grouping.measures.width(), terms);
  }

  @Override
  public Term add(AggregateFunction function, DataType type, Optional<Term> filter) {
    AggregateRel.Measure.Builder measure = AggregateRel.Measure.newBuilder().setMeasure(function);
    filter.ifPresent(condition -> measure.setFilter(condition.proto()));
    return measures.add(measure.build(), type);
  }

  @Override
  public boolean isWindow() {
    return false;
  }

  @Override
  public Term position() {
    DataType type = DataTypes.LongType;
    return numbering.add(
        rows.call(Extension.SPARK_AGGREGATE, "spark_row_position").returning(type), type);
  }

  /** Spark merges the sessions that overlap, and only this mark on the key says so. */
  private static boolean isSession(Expression key) {
    return key instanceof NamedExpression named
        && named.metadata().contains(SessionWindow.marker());
  }

  /**
   * Substrait has no aggregate of nothing, which in Spark gives one row. A count stands in for it,
   * and is tested so that the input still runs, and fails where Spark's does.
   */
  private Step ofNothing(List<Term> results) {
    DataType type = DataTypes.LongType;
    Call count = rows.call(Extension.AGGREGATE_GENERIC, "count");
    Term counted = add(count.aggregating(type).build(), type, Optional.empty());
    Term always = rows.test("gte", counted, Literals.of(0L));
    return inputs -> Rels.project(Rels.filter(over(inputs.get(0), List.of()), always), 1, results);
  }

  private Rel over(Rel input, List<io.substrait.proto.Expression> keys) {
    AggregateRel.Builder aggregate =
        AggregateRel.newBuilder()
            .setInput(Rels.extend(input, numbering.computed()))
            .addAllGroupingExpressions(keys)
            .addAllMeasures(measures.computed());
    aggregate
        .addGroupingsBuilder()
        .addAllExpressionReferences(IntStream.range(0, keys.size()).boxed().toList());
    return Rel.newBuilder().setAggregate(aggregate).build();
  }
}
