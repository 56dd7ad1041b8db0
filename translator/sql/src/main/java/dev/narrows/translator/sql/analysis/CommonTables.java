package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.algebra.SharedQuery;
import dev.narrows.translator.sql.analysis.Environment.CommonTable;
import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;

/** Defines WITH queries, and analyzes each one at each use, for that use's depth. */
final class CommonTables {
  private final QueryAnalyzer queries;

  /** The queries of WITH RECURSIVE that are being analyzed, the innermost first. */
  private final Deque<RecursiveQuery> open = new ArrayDeque<>();

  /** The queries with random values that have been read. */
  private final Map<SqlWithItem, NamedRelation> drawn = new HashMap<>();

  CommonTables(QueryAnalyzer queries) {
    this.queries = queries;
  }

  static Environment define(SqlWith with, Environment environment) {
    Set<String> names = new HashSet<>();
    Environment result = environment;
    for (SqlNode node : with.withList) {
      SqlWithItem item = (SqlWithItem) node;
      if (!names.add(item.name.getSimple().toLowerCase(Locale.ROOT))) {
        throw Fault.invalid("WITH defines " + item.name.getSimple() + " twice").at(item);
      }
      result = result.with(item, with);
    }
    return result;
  }

  NamedRelation read(CommonTable table, SqlIdentifier use, int depth) {
    NamedRelation earlier = drawn.get(table.item());
    if (earlier != null) {
      if (!(earlier.relation() instanceof SharedQuery shared)) {
        throw Fault.unsupported(
            "reading "
                + table.name()
                + " twice, since it has random values and is inside a subquery or a recursion,");
      }
      shared.reuse();
      return earlier;
    }
    boolean readsItself =
        open.stream().anyMatch(query -> query.table().item().equals(table.item()));
    int randomReads = queries.views().randomReads();
    NamedRelation result = analyze(table, use, depth);
    boolean isRandom =
        Randomness.occursIn(table.item().query) || queries.views().randomReads() > randomReads;
    if (!readsItself && isRandom) {
      if (table.environment().outer() == null
          && open.stream()
              .noneMatch(
                  query -> query.isInStep() && !query.table().clause().equals(table.clause()))) {
        SharedQuery shared = new SharedQuery(result.relation());
        // Each round is a use, and so is each copy of a subquery, as BETWEEN makes them.
        if (open.stream().anyMatch(RecursiveQuery::isInStep)
            || depth > table.environment().depth()) {
          shared.reuse();
        }
        result = new NamedRelation(shared, result.names());
      }
      drawn.put(table.item(), result);
    }
    return result;
  }

  void forgetUses() {
    drawn.clear();
  }

  private NamedRelation analyze(CommonTable table, SqlIdentifier use, int depth) {
    Environment environment = table.visible().atDepth(depth);
    if (!table.item().recursive.booleanValue()) {
      return table.named(queries.query(table.item().query, environment));
    }
    boolean isIndirect = false;
    for (RecursiveQuery query : open) {
      if (query.table().item().equals(table.item())) {
        if (isIndirect) {
          throw Fault.unsupported(
              "recursion of " + table.name() + " through another query of WITH RECURSIVE");
        }
        return query.lastRound(use);
      }
      isIndirect |= query.isInStep() || query.table().clause().equals(table.clause());
    }
    open.push(new RecursiveQuery(queries, table));
    try {
      return open.getFirst().analyze(environment);
    } finally {
      open.pop();
    }
  }
}
