package dev.narrows.executor.optimizer;

import dev.narrows.executor.optimizer.estimate.Estimates;
import dev.narrows.executor.plan.ColumnAllocator;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Filter;
import dev.narrows.executor.plan.Relation.Join;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Recursion;
import dev.narrows.executor.plan.Relation.Scan;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.Window;
import dev.narrows.executor.plan.RelationCopier;
import dev.narrows.executor.plan.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Runs an expensive subplan once where the plan has it several times. No runtime filter enters a
 * shared subplan and all its rows are stored, so only those that reduce their input qualify: an
 * aggregate, or the selective joins below one. So does a window, which stores its rows anyway.
 */
final class ShareIdenticalSubplans extends PlanRewriter {
  /** Joins are shared if they output at most this part of the rows that they read. */
  private static final double MAXIMUM_JOIN_YIELD = 0.1;

  private final ColumnAllocator allocator;
  private final Estimates estimates;
  private final IdentityHashMap<Relation, Occurrences> candidates = new IdentityHashMap<>();
  private final Map<Object, Occurrences> byShape = new HashMap<>();
  private final Set<Table> tables = new HashSet<>();
  private boolean repeatsTable;

  private static final class Occurrences {
    int count;
    @Nullable Shared first;
  }

  ShareIdenticalSubplans(Relation root, ColumnAllocator allocator, Estimates estimates) {
    this.allocator = allocator;
    this.estimates = estimates;
    Plans.forEach(
        root,
        relation -> {
          if (relation instanceof Scan scan) {
            repeatsTable |= !tables.add(scan.table());
          }
        });
    if (repeatsTable) {
      Plans.forEach(root, this::findCandidates);
    }
  }

  private void findCandidates(Relation relation) {
    if (!storesItsRows(relation)
        || Plans.anyMatch(relation, Plans::isVolatile)
        || !Recursion.isUnchanging(relation)) {
      return;
    }
    register(relation);
    Relation input = relation.inputs().getFirst();
    while (input instanceof Project project) {
      input = project.input();
    }
    if (input instanceof Join) {
      register(input);
    }
  }

  private void register(Relation candidate) {
    Occurrences occurrences =
        byShape.computeIfAbsent(RelationCopier.shapeOf(candidate), _ -> new Occurrences());
    occurrences.count++;
    candidates.put(candidate, occurrences);
  }

  @Override
  Relation rewriteNode(Relation relation) {
    Occurrences occurrences = candidates.get(relation);
    if (occurrences == null || occurrences.count < 2 || !isWorthStoring(relation)) {
      return rewriteInputs(relation);
    }
    Shared first = occurrences.first;
    if (first == null) {
      Relation definition = new RelationCopier(allocator).copy(rewriteInputs(relation));
      first = new Shared(allocator.newSharedId(), definition, relation.output());
      occurrences.first = first;
    }
    return new Shared(first.id(), first.definition(), relation.output());
  }

  private boolean isWorthStoring(Relation relation) {
    return storesItsRows(relation)
        || estimates.of(relation).rows() <= MAXIMUM_JOIN_YIELD * rowsRead(relation);
  }

  /** With the filter of its results, so that rows which every use drops are not stored. */
  private static boolean storesItsRows(Relation relation) {
    return switch (relation) {
      case Aggregate _, Window _ -> true;
      case Filter filter -> storesItsRows(filter.input());
      default -> false;
    };
  }

  private double rowsRead(Relation relation) {
    return switch (relation) {
      case Scan scan -> (double) scan.table().rowCount();
      case Shared shared -> estimates.of(shared).rows();
      default -> relation.inputs().stream().mapToDouble(this::rowsRead).sum();
    };
  }
}
