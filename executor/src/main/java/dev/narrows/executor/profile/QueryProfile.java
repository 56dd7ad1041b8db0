package dev.narrows.executor.profile;

import dev.narrows.executor.plan.Relation;
import java.util.List;
import java.util.Map;

/**
 * The figures of one run.
 *
 * @param rows those of the result
 * @param total includes encoding the result, which is no operator's work
 * @param encoding that part of the total
 * @param root the optimized plan. A shared subplan appears under its first use alone.
 * @param relations by the aliases in the hints of the plan's own relations
 */
public record QueryProfile(
    long rows, Work total, Work encoding, Operator root, Map<String, Figures> relations) {
  /** One operator, without the work of its inputs. */
  public record Operator(
      Relation relation,
      long rows,
      Work work,
      Activity activity,
      Coverage coverage,
      List<Operator> inputs) {}
}
