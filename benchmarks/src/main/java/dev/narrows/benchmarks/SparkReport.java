package dev.narrows.benchmarks;

import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.report.MarkdownTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The measurements of {@link SparkCommand} as Markdown.
 *
 * @param judged whether this is the whole suite at full size, for which the aims hold
 */
record SparkReport(
    Suite suite, Measurements measurements, Map<NamedQuery, Double> planning, boolean judged) {
  private static final double MOST_OVER_FLIGHT = 1.2;

  /** Each query's time in milliseconds, or NaN where it has none. */
  private record Column(String title, List<Double> times) {
    double total() {
      return times.stream().mapToDouble(Double::doubleValue).sum();
    }

    double[] values() {
      return times.stream().mapToDouble(Double::doubleValue).toArray();
    }
  }

  String markdown() {
    List<String> lines = new ArrayList<>();
    lines.add("## " + suite.title() + ", in Spark\n");
    lines.add("Milliseconds of each query's best pass.\n");
    lines.add(table().toString());
    compare(Contender.SPARK_CACHED, 8, lines);
    addOverhead(Contender.SPARK_CACHED, Contender.NARROWS_CACHED, lines);
    compare(Contender.SPARK_UNCACHED, 3, lines);
    addOverhead(Contender.SPARK_UNCACHED, Contender.NARROWS_UNCACHED, lines);
    compare(Contender.SPARK_STAGES, 2, lines);

    lines.add("");
    List<String> references =
        measurements.contenders().stream()
            .filter(Contender::isReference)
            .map(Contender::title)
            .toList();
    lines.add(
        references.isEmpty()
            ? "No answers were checked, since that takes Spark or DuckDB."
            : "%s answers agreed with those of %s."
                .formatted(measurements.answersAgreed(), String.join(" or ", references)));
    measurements.faults().forEach(fault -> lines.add("- " + fault));
    return String.join("\n", lines);
  }

  private MarkdownTable table() {
    List<Column> columns = new ArrayList<>();
    for (Contender contender : measurements.contenders()) {
      columns.add(column(contender));
      if (contender == Contender.COMET_HASH_JOINS && Double.isFinite(comet().total())) {
        columns.add(comet());
      }
    }
    if (!planning.isEmpty()) {
      columns.add(planningColumn());
    }
    MarkdownTable table = new MarkdownTable(row("Query", columns, Column::title));
    for (int index = 0; index < suite.queries().size(); index++) {
      int query = index;
      table.add(
          row(suite.queries().get(query).name(), columns, each -> cell(each.times().get(query))));
    }
    table.add(row("Total", columns, each -> cell(each.total())));
    return table;
  }

  private void compare(Contender inSpark, double floor, List<String> lines) {
    Column narrows = column(inSpark);
    for (Column peer : List.of(column(Contender.SPARK), comet())) {
      Ratios ratios = Ratios.of(peer.values(), narrows.values());
      if (Double.isFinite(ratios.suite())) {
        lines.add(
            String.format(
                Locale.ROOT,
                "- %s, against %s: %.2fx by totals and %.2fx by geometric mean%s.",
                narrows.title(),
                peer.title(),
                ratios.ofTotals(),
                ratios.geometricMean(),
                judged && peer.equals(comet())
                    ? ", so " + SparkBenchmark.againstFloor(ratios.suite(), floor)
                    : ""));
      }
    }
    addSlowerThanSpark(inSpark, lines);
  }

  private void addSlowerThanSpark(Contender contender, List<String> lines) {
    if (measurements.contenders().containsAll(List.of(Contender.SPARK, contender))) {
      List<String> slower =
          suite.queries().stream()
              .filter(query -> best(contender, query) > best(Contender.SPARK, query))
              .map(NamedQuery::name)
              .toList();
      lines.add(
          "- %s, slower than Spark: %s."
              .formatted(contender.title(), slower.isEmpty() ? "none" : String.join(", ", slower)));
    }
  }

  private void addOverhead(Contender inSpark, Contender overFlight, List<String> lines) {
    Column narrows = column(inSpark);
    double allowed = MOST_OVER_FLIGHT * column(overFlight).total() + planningColumn().total();
    if (Double.isFinite(allowed + narrows.total())) {
      lines.add(
          String.format(
              Locale.ROOT,
              "- %s: %.0f ms, where %.1f times its time over Flight, plus Spark's planning, is %.0f"
                  + " ms%s.",
              narrows.title(),
              narrows.total(),
              MOST_OVER_FLIGHT,
              allowed,
              !judged ? "" : narrows.total() <= allowed ? " (met)" : " (NOT MET)"));
    }
  }

  /** A query that fails under one setting counts with the other, but both must have been tried. */
  private Column comet() {
    List<Contender> both = List.of(Contender.COMET_MERGE_JOINS, Contender.COMET_HASH_JOINS);
    boolean tried = measurements.contenders().containsAll(both);
    return column(
        "Comet, the better",
        query ->
            both.stream()
                .mapToDouble(contender -> best(contender, query))
                .filter(time -> tried && Double.isFinite(time))
                .min()
                .orElse(Double.NaN));
  }

  private Column planningColumn() {
    return column("Spark's planning", query -> planning.getOrDefault(query, Double.NaN));
  }

  private Column column(Contender contender) {
    return column(contender.title(), query -> best(contender, query));
  }

  private Column column(String title, Function<NamedQuery, Double> time) {
    return new Column(title, suite.queries().stream().map(time).toList());
  }

  private double best(Contender contender, NamedQuery query) {
    Times times = measurements.times(contender, query);
    return times.passes().isEmpty() || measurements.hasFault(contender, query)
        ? Double.NaN
        : times.best();
  }

  private static String cell(double milliseconds) {
    return Double.isNaN(milliseconds) ? "-" : String.format(Locale.ROOT, "%.0f", milliseconds);
  }

  private static List<String> row(
      String heading, List<Column> columns, Function<Column, String> cell) {
    return Stream.concat(Stream.of(heading), columns.stream().map(cell)).toList();
  }
}
