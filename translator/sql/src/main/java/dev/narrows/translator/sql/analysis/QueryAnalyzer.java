package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.CatalogEntry;
import dev.narrows.translator.sql.FileReference;
import dev.narrows.translator.sql.SqlCatalog;
import dev.narrows.translator.sql.algebra.Relations;
import dev.narrows.translator.sql.error.Budget;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.syntax.FileReferences;
import java.util.function.Function;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;

/** Analyzes one statement, and each query inside it. */
public final class QueryAnalyzer {
  private final RelOptCluster cluster = Relations.newCluster();
  private final Budget budget = new Budget();
  private final WholeRows wholeRows = new WholeRows();
  private final Tables tables;
  private final CurrentTime time;
  private final CommonTables commonTables = new CommonTables(this);
  private final Views views = new Views(this);
  private final SqlCatalog catalog;
  private final Function<SqlDynamicParam, RexNode> parameters;

  private QueryAnalyzer(SqlCatalog catalog, Function<SqlDynamicParam, RexNode> parameters) {
    this.catalog = catalog;
    this.parameters = parameters;
    tables = new Tables(catalog, cluster);
    time = new CurrentTime(catalog::now);
  }

  public static NamedRelation analyze(
      SqlNode statement, SqlCatalog catalog, Function<SqlDynamicParam, RexNode> parameters) {
    if (!statement.isA(SqlKind.QUERY)) {
      throw Fault.syntax("syntax error: a query starts with SELECT, WITH or VALUES").at(statement);
    }
    return new QueryAnalyzer(catalog, parameters).statement(statement);
  }

  private NamedRelation statement(SqlNode statement) {
    try {
      return query(statement, Environment.TOP);
    } catch (WholeRows.Needed _) {
      commonTables.forgetUses();
      views.forgetUses();
      return statement(statement);
    }
  }

  WholeRows wholeRows() {
    return wholeRows;
  }

  RelOptCluster cluster() {
    return cluster;
  }

  CurrentTime time() {
    return time;
  }

  Views views() {
    return views;
  }

  SqlCatalog catalog() {
    return catalog;
  }

  RexNode valueOf(SqlDynamicParam parameter) {
    return parameters.apply(parameter);
  }

  Budget budget() {
    return budget;
  }

  ExpressionAnalyzer expressions(Scope scope) {
    return new ExpressionAnalyzer(this, scope);
  }

  NamedRelation query(SqlNode query, Environment environment) {
    return query(query, Ordering.NONE, environment);
  }

  /** Files, a WITH query, a view or a table. */
  NamedRelation table(SqlIdentifier name, Environment environment) {
    FileReference files = FileReferences.of(name);
    if (files != null) {
      return tables.scanFiles(files, name);
    }
    Environment.CommonTable common =
        name.isSimple() ? environment.findCommonTable(name.getSimple()) : null;
    if (common != null) {
      return commonTables.read(common, name, environment.depth());
    }
    return switch (tables.find(views.fullName(name), name, environment)) {
      case CatalogEntry.Table table -> tables.scan(table);
      case CatalogEntry.View view -> views.read(view, name, environment.depth());
    };
  }

  private NamedRelation query(SqlNode query, Ordering ordering, Environment environment) {
    return Fault.within(
        query,
        () ->
            budget.relation(
                () ->
                    switch (query) {
                      case SqlSelect select ->
                          new SelectAnalyzer(this, select, environment).analyze(ordering);
                      case SqlWith with ->
                          query(with.body, ordering, CommonTables.define(with, environment));
                      case SqlOrderBy orderBy when ordering.equals(Ordering.NONE) ->
                          query(
                              orderBy.query, Ordering.of(orderBy, this, environment), environment);
                      default -> ordering.applyTo(unordered(query, environment), this, environment);
                    }));
  }

  private NamedRelation unordered(SqlNode query, Environment environment) {
    return switch (query.getKind()) {
      case ORDER_BY -> query(query, environment);
      case UNION, INTERSECT, EXCEPT -> SetOperations.analyze((SqlCall) query, this, environment);
      case VALUES -> ValuesLists.analyze((SqlCall) query, this, environment);
      case EXPLICIT_TABLE -> table(((SqlCall) query).operand(0), environment);
      default -> throw Fault.syntax("syntax error: expected a query");
    };
  }
}
