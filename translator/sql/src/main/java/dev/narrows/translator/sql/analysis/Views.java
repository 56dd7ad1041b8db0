package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.CatalogEntry.View;
import dev.narrows.translator.sql.algebra.SharedQuery;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.syntax.QueryParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Analyzes a view's query at each use, out of sight of the query that uses it. */
final class Views {
  private final QueryAnalyzer queries;
  private final Map<View, SqlNode> parsed = new HashMap<>();

  /** Those that are being analyzed, the innermost first. */
  private final Deque<View> open = new ArrayDeque<>();

  /** Where each of those is used. */
  private final Deque<SqlParserPos> uses = new ArrayDeque<>();

  /** The uses in subqueries of views with random values. An operand may be analyzed many times. */
  private final Map<List<SqlParserPos>, NamedRelation> drawn = new HashMap<>();

  private int randomReads;

  Views(QueryAnalyzer queries) {
    this.queries = queries;
  }

  /** What the name of a table means at this place. */
  List<String> fullName(SqlIdentifier name) {
    return open.isEmpty()
        ? name.names
        : open.getFirst().fullNames().getOrDefault(name.names, name.names);
  }

  /** It grows whenever a view with random values is read. */
  int randomReads() {
    return randomReads;
  }

  void forgetUses() {
    drawn.clear();
  }

  NamedRelation read(View view, SqlIdentifier use, int depth) {
    if (open.contains(view)) {
      throw Fault.invalid("the view " + view.name() + " reads itself").at(use);
    }
    open.push(view);
    uses.push(use.getParserPosition());
    try {
      int before = randomReads;
      NamedRelation result = analyze(view, use, depth);
      return depth > 0 && randomReads > before
          ? drawn.computeIfAbsent(List.copyOf(uses), _ -> drawnOnce(result))
          : result;
    } catch (Fault fault) {
      throw (open.size() == 1 ? fault.inView(view.name()) : fault).at(use);
    } finally {
      open.pop();
      uses.pop();
    }
  }

  private NamedRelation analyze(View view, SqlIdentifier use, int depth) {
    SqlNode query = parsed.computeIfAbsent(view, _ -> QueryParser.parse(view.query()).query());
    randomReads += Randomness.occursIn(query) ? 1 : 0;
    return queries
        .query(query, Environment.TOP.atDepth(depth))
        .renamed(
            view.columns().stream()
                .map(name -> new SqlIdentifier(name, use.getParserPosition()))
                .toList());
  }

  private static NamedRelation drawnOnce(NamedRelation rows) {
    SharedQuery shared = new SharedQuery(rows.relation());
    shared.reuse();
    return new NamedRelation(shared, rows.names());
  }
}
