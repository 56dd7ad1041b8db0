package dev.narrows.translator.sql.analysis;

import dev.narrows.translator.sql.Namespace;
import dev.narrows.translator.sql.algebra.Expressions;
import dev.narrows.translator.sql.algebra.Operation;
import dev.narrows.translator.sql.error.Fault;
import dev.narrows.translator.sql.function.Coercion;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.jspecify.annotations.Nullable;

/**
 * What the names in an expression can mean.
 *
 * @param clause the place, for messages
 * @param grouping the query's groups, if the expression is evaluated for each of them
 * @param aliases the select items that a name may mean, when it means no column
 * @param windows the WINDOW clause, if window functions are allowed
 */
record Scope(
    Environment environment,
    List<Column> columns,
    String clause,
    @Nullable Grouping grouping,
    List<SelectItem> aliases,
    @Nullable NamedWindows windows) {
  static final String SELECT_LIST = "the select list";
  static final String TABLE_FUNCTION = "a function in FROM";

  static Scope of(Environment environment, List<Column> columns, String clause) {
    return new Scope(environment, columns, clause, null, List.of(), null);
  }

  /** Another clause, which allows no window functions until it is given the windows. */
  Scope in(String clause) {
    return new Scope(environment, columns, clause, grouping, aliases, null);
  }

  Scope withWindows(@Nullable NamedWindows windows) {
    return new Scope(environment, columns, clause, grouping, aliases, windows);
  }

  Scope withGrouping(@Nullable Grouping grouping) {
    return new Scope(environment, columns, clause, grouping, aliases, windows);
  }

  Scope withAliases(List<SelectItem> aliases) {
    return new Scope(environment, columns, clause, grouping, aliases, windows);
  }

  Environment forSubquery() {
    return new Environment(this, environment.depth() + 1, environment.commonTables());
  }

  /**
   * The column, of this query or one around it, or the field inside one, that a name means. Its
   * first part is a table rather than a struct, where it can be either.
   */
  @Nullable RexNode resolve(SqlIdentifier name) {
    Reference found = locate(name);
    return found == null ? null : read(found.owner(), found.column(), found.fields());
  }

  /** The name from its table on, if a schema, or the catalog and a schema, stand before that. */
  SqlIdentifier withoutSchema(SqlIdentifier name) {
    List<String> parts = name.names;
    int schema = parts.getFirst().equalsIgnoreCase(Namespace.CATALOG) ? 1 : 0;
    boolean hasSchema =
        parts.size() > schema + 2
            && Namespace.named(parts.get(schema)).isPresent()
            && hasTable(parts.get(schema + 1))
            && locate(name) == null;
    return hasSchema ? name.getComponent(schema + 1, parts.size()) : name;
  }

  /** The scope that has the column which a name means. */
  @Nullable Scope ownerOfColumn(SqlIdentifier name) {
    Reference found = locate(withoutSchema(name));
    return found == null ? null : found.owner();
  }

  /** An expression of this scope that has no subquery itself, as a subquery must write it. */
  RexNode seenFromSubquery(RexNode value, int stepsOut) {
    return movedIn(grouping == null ? value : grouping.lift(value), stepsOut);
  }

  boolean hasTable(String name) {
    return ownerOf(name) != null;
  }

  /** The column of this query that a name of one part means. */
  @Nullable Column find(SqlIdentifier name) {
    return only(name.getSimple(), unqualifiedColumns(), name);
  }

  /** The columns that a star ranges over; none if what stands before it is no table. */
  List<Column> candidates(SqlIdentifier star) {
    List<Column> inRange =
        switch (star.names.size()) {
          case 1 -> unqualifiedColumns();
          case 2 -> columnsOf(star.names.getFirst());
          default -> List.of();
        };
    return withoutSynonyms(inRange);
  }

  Fault unknown(SqlIdentifier name) {
    if (name.isSimple()) {
      return unknown(name, allInSight());
    }
    String first = name.names.getFirst();
    Scope owner = ownerOf(first);
    if (owner != null && !name.isStar()) {
      return unknown(name, owner.columnsOf(first));
    }
    if (name.names.size() > 2 && ownerOf(name.names.get(1)) != null) {
      return Fault.invalid("there is no schema " + first).at(name);
    }
    List<String> tables = allInSight().stream().map(Column::table).distinct().toList();
    return Fault.invalid("no table named " + first + " is in sight here")
        .suggesting(first, tables)
        .at(name);
  }

  private record Reference(Scope owner, Column column, List<String> fields) {}

  private @Nullable Reference locate(SqlIdentifier name) {
    List<String> parts = name.names;
    Scope owner = name.isSimple() ? null : ownerOf(parts.getFirst());
    if (owner != null) {
      Column column = only(parts.get(1), owner.columnsOf(parts.getFirst()), name);
      if (column != null) {
        return new Reference(owner, column, parts.subList(2, parts.size()));
      }
    }
    for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
      Column column = scope.find(name.getComponent(0));
      if (column != null && (owner == null || column.reference().getType().isStruct())) {
        return new Reference(scope, column, parts.subList(1, parts.size()));
      }
    }
    return null;
  }

  private static Fault unknown(SqlIdentifier name, List<Column> candidates) {
    List<String> names = withoutSynonyms(candidates).stream().map(Column::name).distinct().toList();
    String choices = Names.choices(name.names.getLast(), "columns", names);
    return Fault.invalid("there is no column " + String.join(".", name.names) + choices).at(name);
  }

  private static @Nullable Column only(String name, List<Column> candidates, SqlIdentifier place) {
    List<Column> matches = Names.matching(name, candidates, Column::name);
    if (matches.size() > 1 && !withoutSynonyms(matches).isEmpty()) {
      matches = withoutSynonyms(matches);
    }
    if (matches.size() > 1) {
      throw Fault.invalid("the column name " + name + " is ambiguous").at(place);
    }
    return matches.isEmpty() ? null : matches.getFirst();
  }

  private static List<Column> withoutSynonyms(List<Column> columns) {
    return columns.stream().filter(column -> !column.isSynonym()).toList();
  }

  /** The columns of this query, and then those of the queries around it. */
  private List<Column> allInSight() {
    List<Column> all = new ArrayList<>();
    for (Scope scope = this; scope != null; scope = scope.environment.outer()) {
      all.addAll(scope.columns);
    }
    return all;
  }

  /** The innermost scope that has a table of this name. */
  private @Nullable Scope ownerOf(String table) {
    Scope scope = this;
    while (scope != null && scope.columnsOf(table).isEmpty()) {
      scope = scope.environment.outer();
    }
    return scope;
  }

  private List<Column> columnsOf(String table) {
    return Names.matching(table, columns, Column::table);
  }

  private List<Column> unqualifiedColumns() {
    return columns.stream().filter(column -> !column.needsQualifier()).toList();
  }

  private RexNode read(Scope owner, Column column, List<String> fields) {
    int stepsOut = environment.depth() - owner.environment.depth();
    return stepsOut == 0
        ? Fields.follow(Coercion.ofStored(column.reference()), fields)
        : owner.readFromSubquery(column.reference(), fields, stepsOut);
  }

  private static RexNode movedIn(RexNode value, int steps) {
    if (value instanceof RexInputRef column) {
      return new Operation.OuterColumn(steps, column.getIndex()).apply(column.getType(), List.of());
    }
    if (Expressions.operationOf(value) instanceof Operation.OuterColumn(int further, int index)) {
      return new Operation.OuterColumn(steps + further, index).apply(value.getType(), List.of());
    }
    return Expressions.mapOperands(value, operand -> movedIn(operand, steps));
  }

  /** A subquery of a grouped query sees its keys, of which one may be a field of the column. */
  private RexNode readFromSubquery(RexInputRef column, List<String> fields, int stepsOut) {
    RexInputRef visible = column;
    int followed = 0;
    if (grouping != null) {
      RexNode key = column;
      while (followed < fields.size() && !grouping.hasKey(key)) {
        key = Fields.follow(key, List.of(fields.get(followed++)));
      }
      visible = grouping.keyOf(grouping.hasKey(key) ? key : column);
    }
    RexNode outer =
        new Operation.OuterColumn(stepsOut, visible.getIndex()).apply(visible.getType(), List.of());
    return Fields.follow(Coercion.ofStored(outer), fields.subList(followed, fields.size()));
  }
}
