package dev.narrows.spark.verify;

import dev.narrows.spark.execution.NarrowsFailure;
import dev.narrows.spark.report.TaskNews;
import dev.narrows.spark.report.Verdict;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * Spark's rows of one partition of a scan. Each is compared, as it is read, with the row that
 * Narrows gives in its place: a scan keeps its order, and has nothing to round.
 */
public final class CheckedRows implements Iterator<InternalRow> {
  private final Iterator<InternalRow> spark;
  private final Iterator<InternalRow> narrows;
  private final RowText text;
  private final TaskNews news;
  private boolean isSettled;

  /** Neither iterator has been started. */
  public CheckedRows(
      Iterator<InternalRow> spark,
      Iterator<InternalRow> narrows,
      List<DataType> types,
      TaskNews news) {
    this.spark = spark;
    this.narrows = narrows;
    this.news = news;
    text =
        new RowText(
            IntStream.range(0, types.size())
                .mapToObj(column -> new RowText.Column(column, types.get(column), Leeway.Kind.NONE))
                .toList());
    news.judge(Verdict.VERIFIED);
  }

  @Override
  public boolean hasNext() {
    boolean hasRow = fromSpark(spark::hasNext);
    if (!hasRow) {
      check(null);
    }
    return hasRow;
  }

  @Override
  public InternalRow next() {
    InternalRow row = fromSpark(spark::next);
    check(row);
    return row;
  }

  private <T> T fromSpark(Supplier<T> step) {
    try {
      return step.get();
    } catch (Exception failure) {
      if (!isSettled && !TaskContext.get().isInterrupted()) {
        expectFailure(failure);
      }
      throw failure;
    }
  }

  private void expectFailure(Exception sparks) {
    try {
      narrows.forEachRemaining(row -> {});
      settle(Verification.onlySparkFails(sparks));
    } catch (NarrowsFailure failure) {
      settle(failure);
    }
  }

  private void check(@Nullable InternalRow row) {
    if (isSettled) {
      return;
    }
    String expected = spell(row);
    String actual;
    try {
      actual = spell(narrows.hasNext() ? narrows.next() : null);
    } catch (NarrowsFailure failure) {
      settle(failure);
      return;
    }
    if (!expected.equals(actual)) {
      settle(
          Verdict.different(
              "The rows of a scan differ",
              "Spark has %s where Narrows has %s."
                  .formatted(RowText.shortened(expected), RowText.shortened(actual))));
    }
  }

  private String spell(@Nullable InternalRow row) {
    return row == null ? "no more rows" : RowText.exactPart(text.of(row));
  }

  private void settle(NarrowsFailure failure) {
    news.rerun(failure.code());
    settle(Verdict.unverified(Verification.FAILED, String.valueOf(failure.getMessage())));
  }

  private void settle(Verdict verdict) {
    news.judge(verdict);
    isSettled = true;
  }
}
