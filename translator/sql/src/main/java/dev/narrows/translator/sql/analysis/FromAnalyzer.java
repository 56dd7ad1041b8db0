package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.Rows;
import dev.narrows.translator.sql.error.Budget;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.syntax.FileReferences;
import dev.narrows.translator.sql.syntax.QueryParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.jspecify.annotations.Nullable;

/** Analyzes a FROM clause, or a part of one. */
final class FromAnalyzer {
  private final QueryAnalyzer queries;
  private final Environment environment;

  /** What LATERAL and functions see: also the tables before them. */
  private final Environment lateral;

  private final Set<String> tableNames;

  /** What stands between two commas: a table, and the joins that follow it. */
  private record Group(SqlNode first, List<SqlJoin> joins) {
    boolean hasLateral() {
      return isLateral(first) || joins.stream().anyMatch(join -> isLateral(join.getRight()));
    }
  }

  FromAnalyzer(QueryAnalyzer queries, Environment environment) {
    this(queries, environment, environment, new HashSet<>());
  }

  private FromAnalyzer(
      QueryAnalyzer queries, Environment environment, Environment lateral, Set<String> tableNames) {
    this.queries = queries;
    this.environment = environment;
    this.lateral = lateral;
    this.tableNames = tableNames;
  }

  Source analyze(@Nullable SqlNode from) {
    if (from == null
        || (from instanceof SqlIdentifier name
            && name.names.equals(List.of(QueryParser.NO_TABLE)))) {
      return new Source(Rows.single(queries.cluster()), List.of());
    }
    return item(from);
  }

  private Source item(SqlNode item) {
    return Fault.within(
        item,
        () ->
            switch (item) {
              case SqlJoin join -> joins(join);
              case SqlIdentifier name when FileReferences.of(name) != null -> files(name);
              case SqlIdentifier name -> aliased(name, name.names.getLast(), List.of());
              case SqlCall call when call.getKind() == SqlKind.AS ->
                  aliased(
                      call.operand(0),
                      call.<SqlIdentifier>operand(1).getSimple(),
                      call.getOperandList().subList(2, call.operandCount()));
              case SqlCall call when call.getKind() == SqlKind.UNNEST ->
                  aliased(call, TableFunctions.defaultAlias(call), List.of());
              case SqlCall call when call.getKind() == SqlKind.TABLESAMPLE ->
                  Samples.of(item(call.operand(0)), call.operand(1));
              default -> Source.of(table(item), "");
            });
  }

  /** Files in different folders often share a name, which then qualifies only the first. */
  private Source files(SqlIdentifier location) {
    String alias = Tables.defaultAlias(location.names.get(1));
    return Source.of(queries.table(location, environment), tableNames.add(alias) ? alias : "");
  }

  private Source aliased(SqlNode table, String alias, List<SqlNode> columnNames) {
    Source source =
        table.getKind() == SqlKind.UNNEST
            ? new TableFunctions(queries, lateral).analyze((SqlCall) table, alias, columnNames)
            : Source.of(table(table).renamed(columnNames), alias);
    if (!tableNames.add(alias)) {
      throw Fault.invalid("FROM has two tables named " + alias + "; give one an alias");
    }
    return queries.wholeRows().complete(source, alias);
  }

  private NamedRelation table(SqlNode table) {
    if (table instanceof SqlIdentifier name) {
      return Fault.within(name, () -> queries.table(name, environment));
    }
    if (table.isA(SqlKind.QUERY)) {
      return queries.query(table, environment);
    }
    if (table instanceof SqlCall call && call.getKind() == SqlKind.LATERAL) {
      return queries.query(call.operand(0), lateral);
    }
    throw Fault.unsupported(
        table.getKind() == SqlKind.COLLECTION_TABLE ? "TABLE(...)" : table.getKind() + " in FROM");
  }

  /** Calcite's tree leans left throughout, but in SQL a comma binds less tightly than JOIN. */
  private Source joins(SqlJoin last) {
    Deque<SqlJoin> chain = new ArrayDeque<>();
    for (SqlNode node = last; node instanceof SqlJoin join; node = join.getLeft()) {
      chain.push(join);
    }
    Budget.checkDepth(chain.size());
    List<Group> groups =
        new ArrayList<>(List.of(new Group(chain.getFirst().getLeft(), new ArrayList<>())));
    for (SqlJoin join : chain) {
      if (join.getJoinType() == JoinType.COMMA) {
        groups.add(new Group(join.getRight(), new ArrayList<>()));
      } else {
        groups.getLast().joins().add(join);
      }
    }
    Source result = group(groups.removeFirst());
    for (Group group : groups) {
      boolean isLateral = group.hasLateral();
      result = new JoinedSources(result, after(result, isLateral).group(group), isLateral).cross();
    }
    return result;
  }

  private Source group(Group group) {
    Source result = queries.budget().relation(() -> item(group.first()));
    for (SqlJoin join : group.joins()) {
      Source left = result;
      result = Fault.within(join, () -> join(join, left));
    }
    return result;
  }

  private Source join(SqlJoin join, Source left) {
    JoinRelType type =
        switch (join.getJoinType()) {
          case INNER, CROSS -> JoinRelType.INNER;
          case LEFT -> JoinRelType.LEFT;
          case RIGHT -> JoinRelType.RIGHT;
          case FULL -> JoinRelType.FULL;
          case LEFT_SEMI_JOIN -> JoinRelType.SEMI;
          case LEFT_ANTI_JOIN -> JoinRelType.ANTI;
          default -> throw Fault.unsupported(join.getJoinType() + " as a kind of join");
        };
    // The right side of any other join can't read the left.
    boolean isLateral =
        isLateral(join.getRight()) && (type == JoinRelType.INNER || type == JoinRelType.LEFT);
    Source right = queries.budget().relation(() -> after(left, isLateral).item(join.getRight()));
    JoinedSources sources = new JoinedSources(left, right, isLateral);
    SqlNode condition = join.getCondition();
    if (join.getJoinType() == JoinType.CROSS) {
      if (condition != null || join.isNatural()) {
        throw Fault.syntax("syntax error: CROSS JOIN takes no condition");
      }
      return sources.cross();
    }
    if (join.isNatural() == (condition != null)) {
      throw Fault.syntax("syntax error: a JOIN needs exactly one of ON, USING and NATURAL");
    }
    return switch (condition) {
      case null -> sources.using(type, sources.commonNames());
      case SqlNodeList names ->
          sources.using(
              type, names.stream().map(name -> ((SqlIdentifier) name).getSimple()).toList());
      default ->
          sources.on(
              type,
              queries
                  .expressions(Scope.of(environment, sources.columns(), "ON"))
                  .condition(condition));
    };
  }

  /** The analyzer of a join's right side, which is one level deeper if the join is lateral. */
  private FromAnalyzer after(Source left, boolean isLateral) {
    if (!isLateral) {
      return this;
    }
    Environment inner = Scope.of(lateral, left.columns(), "FROM").forSubquery();
    return new FromAnalyzer(queries, environment.atDepth(inner.depth()), inner, tableNames);
  }

  private static boolean isLateral(SqlNode item) {
    return switch (item.getKind()) {
      case LATERAL, UNNEST -> true;
      case AS, TABLESAMPLE -> isLateral(((SqlCall) item).operand(0));
      case JOIN -> isLateral(((SqlJoin) item).getRight()) || isLateral(((SqlJoin) item).getLeft());
      default -> false;
    };
  }
}
