package dev.narrows.executor.profile.report;

import dev.narrows.executor.optimizer.Estimator;
import dev.narrows.executor.plan.PlanPrinter;
import dev.narrows.executor.plan.Query;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Lists the operators of a profile in the order and the words of EXPLAIN. */
final class EntryLister {
  private final PlanPrinter.Descriptions descriptions;
  private final long totalNanos;
  private final Estimator estimator = new Estimator();
  private final List<Entry> entries = new ArrayList<>();

  /** The number of each shared subplan's root. */
  private final Map<Integer, Integer> subplans = new HashMap<>();

  private int nextNumber = 1;

  private EntryLister(Query query, QueryProfile profile) {
    descriptions = PlanPrinter.descriptions(query);
    totalNanos = profile.total().nanoseconds();
  }

  static List<Entry> list(Query query, QueryProfile profile) {
    EntryLister lister = new EntryLister(query, profile);
    lister.addResult(profile);
    return lister.entries.stream().sorted(Comparator.comparingInt(Entry::number)).toList();
  }

  private void addResult(QueryProfile profile) {
    entries.add(
        new Entry(
            0,
            List.of(add(profile.root(), "")),
            "",
            "Result",
            descriptions.result(),
            true,
            profile.rows(),
            estimator.rows(profile.root().relation()),
            profile.encoding(),
            share(profile.encoding()),
            List.of()));
  }

  /** Returns the operator's number. */
  private int add(QueryProfile.Operator operator, String role) {
    int number = nextNumber++;
    Relation relation = operator.relation();
    List<String> remarks = new ArrayList<>(Remarks.on(operator));
    if (relation instanceof Relation.Shared shared) {
      remarks.add(Remarks.onUse(operator, subplans.computeIfAbsent(shared.id(), _ -> number + 1)));
    }
    List<Integer> inputs = new ArrayList<>();
    for (QueryProfile.Operator input : operator.inputs()) {
      inputs.add(add(input, roleOfInput(relation, inputs.isEmpty())));
    }
    String description = Objects.requireNonNull(descriptions.relations().get(relation));
    String heading = heading(relation, description);
    entries.add(
        new Entry(
            number,
            inputs,
            role,
            heading,
            description.substring(heading.length()).stripLeading(),
            operator.activity().runs() > 0,
            operator.rows(),
            estimator.rows(relation),
            operator.work(),
            share(operator.work()),
            remarks));
    return number;
  }

  private double share(Work work) {
    return (double) work.nanoseconds() / Math.max(1, totalNanos);
  }

  private static String heading(Relation relation, String description) {
    return switch (relation) {
      case Relation.Scan scan -> "Scan " + PlanPrinter.printable(scan.table().name());
      case Relation.Join join -> "Join " + join.type().name().toLowerCase(Locale.ROOT);
      case Relation.Shared _ -> description.substring(0, description.indexOf(" ["));
      default -> description.split(" ", 2)[0];
    };
  }

  private static String roleOfInput(Relation consumer, boolean isFirst) {
    return switch (consumer) {
      case Relation.Join _ -> isFirst ? "probe" : "build";
      case Relation.Recursion _ -> isFirst ? "initial" : "step";
      default -> "";
    };
  }
}
