package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.aggregate.Columns;
import dev.narrows.spark.translator.aggregate.Measures;
import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import io.substrait.proto.AggregateFunction;
import io.substrait.proto.AggregateRel;
import io.substrait.proto.Expression;
import io.substrait.proto.Rel;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** One aggregate relation, which gains measures as its results are translated. */
final class Grouping implements Measures {
  private final Scope rows;
  private final Columns<Expression> keyColumns = new Columns<>(0);
  private final List<Term> keyFields;
  private final Columns<Term> numbering;
  private final Columns<AggregateRel.Measure> measures;

  Grouping(Scope rows, int inputWidth, List<Term> keys) {
    this.rows = rows;
    keyFields = keys.stream().map(key -> keyColumns.add(key.proto(), key.type())).toList();
    numbering = new Columns<>(inputWidth);
    measures = new Columns<>(keyColumns.width());
  }

  /** The field that holds each key. Equal keys share one. */
  List<Term> keyFields() {
    return keyFields;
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

  /** The results are expressions over the keys' fields and the measures. */
  Step giving(List<Term> results) {
    return measures.width() == 0
        ? ofNothing(results)
        : inputs -> Rels.project(over(inputs.get(0)), measures.width(), results);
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
    return inputs -> Rels.project(Rels.filter(over(inputs.get(0)), always), 1, results);
  }

  private Rel over(Rel input) {
    AggregateRel.Builder aggregate =
        AggregateRel.newBuilder()
            .setInput(Rels.extend(input, numbering.computed()))
            .addAllGroupingExpressions(keyColumns.computed())
            .addAllMeasures(measures.computed());
    aggregate
        .addGroupingsBuilder()
        .addAllExpressionReferences(IntStream.range(0, keyColumns.width()).boxed().toList());
    return Rel.newBuilder().setAggregate(aggregate).build();
  }
}
