package dev.narrows.executor.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The origins of one plan, which its binder finds, and the columns that each of them made. */
public final class Origins {
  private final Origin whole;
  private final List<Origin> all;
  private final Map<Column, Origin> makers;
  private final Map<Table, Set<Origin>> readers = new HashMap<>();
  private final Set<Relation> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
  private Origin current;
  private @Nullable Origin ofResult;

  public Origins() {
    this(new Origin("", null), new ArrayList<>(), new HashMap<>());
  }

  private Origins(Origin whole, List<Origin> all, Map<Column, Origin> makers) {
    this.whole = whole;
    this.all = all;
    this.makers = makers;
    current = whole;
  }

  /** These origins, for the same plan over other tables. */
  public Origins over(UnaryOperator<Table> tables) {
    Origins moved = new Origins(whole, all, makers);
    moved.ofResult = ofResult;
    readers.forEach((table, origins) -> moved.readers.put(tables.apply(table), origins));
    return moved;
  }

  /** Whatever is made until {@link #leave} is this relation's, unless it is an inner one's. */
  public void enter(String alias) {
    current = new Origin(alias, current);
    all.add(current);
  }

  public void leave(Relation bound) {
    claim(bound);
    current = Objects.requireNonNull(current.parent());
  }

  /** Notes that the plan's root has an alias, and so is the first origin. */
  public void markRoot() {
    ofResult = all.getFirst();
  }

  /** Each comes before those that it covers. */
  public List<Origin> all() {
    return Collections.unmodifiableList(all);
  }

  /** The origin whose rows are the result's. */
  public @Nullable Origin ofResult() {
    return ofResult;
  }

  /** Null for a column that the optimizer made from nothing. */
  public @Nullable Origin of(Column column) {
    return makers.get(column);
  }

  /** The origin that reads the table, if only one does. */
  public @Nullable Origin of(Table table) {
    Set<Origin> found = readers.getOrDefault(table, Set.of());
    return found.size() == 1 ? found.iterator().next() : null;
  }

  /** A copy that is made after binding has the origin of its source. */
  void note(Column column, @Nullable Column source) {
    Origin maker = current.equals(whole) ? makers.get(source) : current;
    if (maker != null) {
      makers.put(column, maker);
    }
  }

  private void claim(Relation relation) {
    if (claimed.add(relation)) {
      current.add(relation);
      if (relation instanceof Relation.Scan scan) {
        readers.computeIfAbsent(scan.table(), _ -> new HashSet<>()).add(current);
      }
      relation.inputs().forEach(this::claim);
    }
  }
}
