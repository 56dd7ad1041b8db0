package dev.narrows.executor.profile.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** Writes a report as a table of figures, with the plan's tree in its last column. */
public final class TextReport {
  private static final int COSTLIEST = 3;

  /** A line that wraps many times would bury the tree. */
  private static final int LONGEST_DESCRIPTION = 100;

  private static final int LONGEST_TITLE = 40;

  private record Column(String label, Function<Entry, String> cell, int width) {}

  /**
   * An entry that is still to be written.
   *
   * @param branch what stands before its description
   * @param trunk what stands before all the lines below that
   */
  private record Line(Entry entry, String branch, String trunk) {}

  private final Report report;
  private final List<Column> columns = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();

  private TextReport(Report report) {
    this.report = report;
    addColumn("#", entry -> Integer.toString(entry.number()));
    for (Figure figure : Figure.values()) {
      addColumn(figure.label(), figure::of);
    }
  }

  public static String write(Report report) {
    TextReport writer = new TextReport(report);
    writer.writeSummary();
    writer.writeTree();
    return writer.text.toString();
  }

  private void addColumn(String label, Function<Entry, String> cell) {
    int widest = report.entries().stream().map(cell).mapToInt(String::length).max().orElse(0);
    columns.add(new Column(label, cell, Math.max(widest, label.length())));
  }

  private void writeSummary() {
    report.notices().forEach(notice -> text.append(notice).append('\n'));
    text.append(
        report.totals().stream()
            .map(total -> total.name() + ": " + total.value())
            .collect(joining("   ", "", "\n")));
    text.append(
        report.byCost().stream()
            .limit(COSTLIEST)
            .map(
                entry ->
                    Units.shortened(entry.title(), LONGEST_TITLE) + " " + Figure.SHARE.of(entry))
            .collect(joining(", ", "Costliest: ", "\n\n")));
  }

  private void writeTree() {
    writeRow(Column::label, "Operator");
    Deque<Line> pending = new ArrayDeque<>(List.of(new Line(report.entries().getFirst(), "", "")));
    while (!pending.isEmpty()) {
      Line line = pending.pop();
      writeEntry(line);
      boolean isLast = true;
      for (int input : line.entry().inputs().reversed()) {
        pending.push(
            new Line(
                report.entries().get(input),
                line.trunk() + (isLast ? "└ " : "├ "),
                line.trunk() + (isLast ? "  " : "│ ")));
        isLast = false;
      }
    }
  }

  private void writeEntry(Line line) {
    Entry entry = line.entry();
    writeRow(
        column -> column.cell().apply(entry),
        line.branch() + Units.shortened(entry.description(), LONGEST_DESCRIPTION));
    String margin = line.trunk() + (entry.inputs().isEmpty() ? "  " : "│ ");
    entry.remarks().forEach(remark -> writeRow(_ -> "", margin + remark));
  }

  private void writeRow(Function<Column, String> cells, String rest) {
    for (Column column : columns) {
      String cell = cells.apply(column);
      text.repeat(' ', column.width() - cell.length()).append(cell).append("  ");
    }
    text.append(rest).append('\n');
  }
}
