package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.GroupBy;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.algebra.Types;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.AggregateFunctions;
import dev.narrows.translator.sql.function.AggregateUse;
import dev.narrows.translator.sql.function.Coercion;
import dev.narrows.translator.sql.function.Comparison;
import dev.narrows.translator.sql.function.Logic;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;

/** Subqueries in expressions. They stay expressions: the executor turns them into joins. */
final class Subqueries {
  private final QueryAnalyzer queries;
  private final Environment environment;

  Subqueries(QueryAnalyzer queries, Environment environment) {
    this.queries = queries;
    this.environment = environment;
  }

  RexNode scalar(SqlNode query) {
    return valueOf(analyze(query, 1).relation());
  }

  /** The rows as a list, in the query's order. */
  RexNode array(SqlNode query) {
    RelNode rows = analyze(query, 1).relation();
    RexNode list =
        AggregateFunctions.call(
            new AggregateUse("array_agg", Relations.columnsOf(rows), false, null, List.of()));
    RexNode empty = new Operation.Constructor().apply(list.getType(), List.of());
    return Logic.coalesce(
        List.of(valueOf(new GroupBy(rows, List.of(), List.of(List.of()), List.of(list))), empty));
  }

  RexNode exists(SqlNode query) {
    return hasRows(queries.query(query, environment).relation());
  }

  RexNode in(List<RexNode> row, SqlNode query) {
    RelNode relation = analyze(query, row.size()).relation();
    List<RexNode> columns = Relations.columnsOf(relation);
    List<RexNode> needles = new ArrayList<>();
    List<RexNode> haystack = new ArrayList<>();
    for (int index = 0; index < row.size(); index++) {
      List<RexNode> pair =
          Coercion.unifyForComparison(List.of(row.get(index), selected(relation, index)), "IN");
      needles.add(pair.getFirst());
      haystack.add(pair.getLast());
    }
    boolean nullable = Expressions.anyNullable(needles) || Expressions.anyNullable(haystack);
    RelNode converted = haystack.equals(columns) ? relation : Relations.project(relation, haystack);
    return new Operation.InSubquery(converted)
        .apply(Types.nullable(Types.BOOLEAN, nullable), needles);
  }

  /**
   * A comparison other than equality with ANY row. It holds for some value just when it holds for
   * the least or the greatest; failing that, a NULL among the values makes it unknown.
   */
  RexNode any(RexNode value, Comparison comparison, SqlNode query) {
    RelNode values = analyze(query, 1).relation();
    RexNode column = Relations.columnsOf(values).getFirst();
    if (Types.isZoned(value.getType()) && Family.of(column) == Family.TIMESTAMP) {
      // A time that the clocks skip is a later instant than some wall-clock times after it.
      column = Coercion.convert(column, Types.timestamp(column.getType().getPrecision(), true));
    }
    List<String> extremes =
        switch (comparison) {
          case GREATER, GREATER_OR_EQUAL -> List.of("min");
          case LESS, LESS_OR_EQUAL -> List.of("max");
          default -> List.of("min", "max");
        };
    List<RexNode> alternatives = new ArrayList<>();
    for (String extreme : extremes) {
      RexNode measure =
          AggregateFunctions.call(
              new AggregateUse(extreme, List.of(column), false, null, List.of()));
      alternatives.add(
          comparison.apply(
              value,
              valueOf(new GroupBy(values, List.of(), List.of(List.of()), List.of(measure)))));
    }
    if (column.getType().isNullable()) {
      RexNode hasNull = hasRows(Relations.filter(values, Logic.test("is_null", column)));
      alternatives.add(Logic.and(List.of(hasNull, Literals.nullOf(Types.BOOLEAN))));
    }
    return Logic.and(List.of(hasRows(values), Logic.or(alternatives)));
  }

  NamedRelation analyze(SqlNode query, int width) {
    NamedRelation result = queries.query(query, environment);
    if (result.names().size() != width) {
      throw Fault.invalid(
              "the subquery has " + result.names().size() + " columns, but must have " + width)
          .at(query);
    }
    return result;
  }

  /** A column of a subquery; or, if it selects a bare NULL, that, so that it suits any type. */
  private static RexNode selected(RelNode query, int index) {
    if (query instanceof LogicalProject project
        && RexLiteral.isNullLiteral(project.getProjects().get(index))) {
      return project.getProjects().get(index);
    }
    return Relations.columnsOf(query).get(index);
  }

  static RexNode valueOf(RelNode query) {
    RelDataType type = Types.nullable(Relations.columnsOf(query).getFirst().getType(), true);
    return new Operation.ScalarSubquery(query).apply(type, List.of());
  }

  private static RexNode hasRows(RelNode query) {
    return new Operation.Exists(query).apply(Types.BOOLEAN, List.of());
  }
}
