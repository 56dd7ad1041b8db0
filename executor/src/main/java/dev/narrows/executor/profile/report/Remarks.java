package dev.narrows.executor.profile.report;

import dev.narrows.executor.profile.Activity;
import dev.narrows.executor.profile.Coverage;
import dev.narrows.executor.profile.QueryProfile;
import dev.narrows.executor.profile.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** What there is to say of an operator beyond the figures that all have. */
final class Remarks {
  private Remarks() {}

  static List<String> on(QueryProfile.Operator operator) {
    Activity activity = operator.activity();
    Coverage coverage = operator.coverage();
    List<String> remarks = new ArrayList<>();
    if (activity.runs() == 0) {
      remarks.add("never ran");
    }
    if (activity.stoppedByLimit()) {
      remarks.add("stopped when a limit had its rows");
    }
    if (activity.runs() > 1) {
      remarks.add("sums of " + Units.count(activity.runs(), "run") + "; estimate is for one");
    }
    if (activity.rounds() > 0) {
      remarks.add(Units.count(activity.rounds(), "round"));
    }
    if (coverage.files() > 0) {
      remarks.add(blocks(coverage));
    }
    if (activity.filteredByJoin()) {
      remarks.add("also filtered by the keys of a join");
    }
    if (activity.filteredByTopN()) {
      remarks.add("also filtered by the bound of a top-N");
    }
    if (coverage.files() > 0) {
      remarks.add(volume(operator.work()));
    }
    if (coverage.files() > 1 || coverage.partitions() > 0) {
      remarks.add(files(coverage));
    }
    return remarks;
  }

  /** For a use of the shared subplan that has this number. */
  static String onUse(QueryProfile.Operator use, int subplan) {
    if (use.activity().runs() == 0) {
      return "a use of #" + subplan;
    }
    return use.activity().ranSubplan()
        ? "ran #" + subplan + " and kept its rows"
        : "read the kept rows of #" + subplan;
  }

  private static String blocks(Coverage coverage) {
    String blocks = Units.count(coverage.blocks(), "block");
    StringJoiner uses = new StringJoiner(", ", blocks + ": ", "").setEmptyValue(blocks);
    addUse(uses, coverage.blocksRead(), "read");
    addUse(uses, coverage.blocksPartlyCached(), "partly cached");
    addUse(uses, coverage.blocksCached(), "cached");
    addUse(uses, coverage.blocksCounted(), "only counted");
    addUse(uses, coverage.blocksSkipped(), "skipped");
    addUse(uses, coverage.blocksNotReached(), "not reached");
    return uses.toString();
  }

  private static void addUse(StringJoiner uses, long blocks, String use) {
    if (blocks > 0) {
      uses.add(Units.number(blocks) + " " + use);
    }
  }

  private static String volume(Work work) {
    return "%s examined, %s read, %s skipped"
        .formatted(
            Units.count(work.rowsRead(), "row"),
            Units.bytes(work.bytesRead()),
            Units.bytes(work.bytesSkipped()));
  }

  private static String files(Coverage coverage) {
    String files =
        "%s of %s used"
            .formatted(Units.number(coverage.filesUsed()), Units.count(coverage.files(), "file"));
    if (coverage.partitions() == 0) {
      return files;
    }
    return "%s, %s of %s skipped"
        .formatted(
            files,
            Units.number(coverage.partitionsSkipped()),
            Units.count(coverage.partitions(), "partition"));
  }
}
