package dev.narrows.spark.verify;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.stream.IntStream;
import scala.Tuple2;

/** Pairs off the rows of the two engines that differ only by rounding, in one pass over them. */
final class CloseRows {
  /** Sorting puts a row near its match, so one that has waited this long has none. */
  private static final int MOST_WAITING = 1000;

  /** Some copies of a row: Spark's if the count is positive, and else Narrows'. */
  private static final class Surplus {
    final String exactPart;
    final double[] numbers;
    long count;

    Surplus(String text, long count) {
      exactPart = RowText.exactPart(text);
      numbers = RowText.numbers(text);
      this.count = count;
    }

    boolean cancels(Surplus other, Tolerance tolerance) {
      return Long.signum(count) * Long.signum(other.count) < 0
          && IntStream.range(0, numbers.length)
              .allMatch(index -> tolerance.allows(numbers[index], other.numbers[index]));
    }

    String example() {
      return RowText.shortened(
          exactPart + (numbers.length == 0 ? "" : " with ~ " + Arrays.toString(numbers)));
    }
  }

  private final Tolerance tolerance;
  private final Deque<Surplus> waiting = new ArrayDeque<>();
  private Difference unmatched = Difference.NONE;

  private CloseRows(Tolerance tolerance) {
    this.tolerance = tolerance;
  }

  /** The rows are in the order of their texts, each with its surplus in Spark. */
  static Difference unmatched(Iterator<Tuple2<String, Long>> rows, Tolerance tolerance) {
    CloseRows pass = new CloseRows(tolerance);
    rows.forEachRemaining(row -> pass.add(new Surplus(row._1(), row._2())));
    pass.waiting.forEach(pass::giveUp);
    return pass.unmatched;
  }

  private void add(Surplus row) {
    while (!waiting.isEmpty()
        && (waiting.size() >= MOST_WAITING
            || !waiting.getFirst().exactPart.equals(row.exactPart))) {
      giveUp(waiting.removeFirst());
    }
    for (Surplus other : waiting) {
      if (row.cancels(other, tolerance)) {
        long pairs = Long.signum(row.count) * Math.min(Math.abs(row.count), Math.abs(other.count));
        row.count -= pairs;
        other.count += pairs;
      }
    }
    waiting.addLast(row);
    waiting.removeIf(each -> each.count == 0);
  }

  private void giveUp(Surplus row) {
    unmatched =
        unmatched.plus(
            row.count > 0
                ? new Difference(row.count, 0, row.example(), "")
                : new Difference(0, -row.count, "", row.example()));
  }
}
