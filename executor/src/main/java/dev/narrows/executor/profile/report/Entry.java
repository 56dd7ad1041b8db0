package dev.narrows.executor.profile.report;

import dev.narrows.executor.profile.Work;
import java.util.List;

/**
 * One operator of a report, or the result above them all.
 *
 * @param number its place in the report, where the result is 0 and inputs follow their consumer
 * @param inputs their numbers
 * @param role what it is to its consumer, such as a join's build side; often empty
 * @param heading the first words of its line in the plan
 * @param detail the rest of that line
 * @param share its part of the time of all workers
 * @param remarks the most telling first
 */
record Entry(
    int number,
    List<Integer> inputs,
    String role,
    String heading,
    String detail,
    boolean ran,
    long rows,
    double estimate,
    Work work,
    double share,
    List<String> remarks) {
  String title() {
    return "#" + number + " " + heading;
  }

  String description() {
    return (heading + " " + detail).stripTrailing();
  }
}
