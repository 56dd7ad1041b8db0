package dev.narrows.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.narrows.fixtures.NamedQuery;
import dev.narrows.fixtures.report.MarkdownTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A suite's measurements as Markdown. */
record Report(Suite suite, Measurements measurements) {
  private static final String MISSING = "-";

  private record Pair(Contender narrows, Contender peer) {
    String title() {
      return narrows.title() + " against " + peer.title();
    }
  }

  String markdown() {
    List<String> parts = new ArrayList<>();
    parts.add("## " + suite.title() + "\n");
    parts.add("Milliseconds: the best pass (the median, the first).\n");
    parts.add(timeTable().toString());
    if (!pairs().isEmpty()) {
      parts.add("How many times faster Narrows is, by each query's best pass.\n");
      parts.add(ratioTable().toString());
      parts.add(summaryTable().toString());
    }
    measurements
        .peakResidentBytes()
        .forEach(
            (contender, bytes) ->
                parts.add(
                    String.format(
                        Locale.ROOT,
                        "%s: at most %,d MB resident.\n",
                        contender.title(),
                        bytes >> 20)));
    parts.add(verdict());
    return String.join("\n", parts);
  }

  /** The ratios of the whole suite that have a floor. */
  List<Chart.Bar> bars() {
    List<Chart.Bar> bars = new ArrayList<>();
    for (Pair pair : pairs()) {
      for (Floor floor : suite.floors(pair.narrows(), pair.peer())) {
        ratios(pair, suite.queries(), Times::best)
            .filter(_ -> floor.scope() == Floor.Scope.SUITE)
            .ifPresent(best -> bars.add(new Chart.Bar(pair.title(), best.suite(), floor.ratio())));
      }
    }
    return bars;
  }

  private MarkdownTable timeTable() {
    List<Contender> contenders = measurements.contenders();
    var table = new MarkdownTable(row("Query", contenders, Contender::title));
    for (NamedQuery query : suite.queries()) {
      table.add(row(query.name(), contenders, contender -> timeCell(contender, List.of(query))));
    }
    table.add(row("Total", contenders, contender -> timeCell(contender, suite.queries())));
    return table;
  }

  private String timeCell(Contender contender, List<NamedQuery> queries) {
    if (hasFault(contender, queries)) {
      return MISSING;
    }
    return String.format(
        Locale.ROOT,
        "%.0f (%.0f, %.0f)",
        Arrays.stream(times(contender, queries, Times::best)).sum(),
        Arrays.stream(times(contender, queries, Times::median)).sum(),
        Arrays.stream(times(contender, queries, Times::first)).sum());
  }

  private MarkdownTable ratioTable() {
    var table = new MarkdownTable(row("Query", pairs(), Pair::title));
    for (NamedQuery query : suite.queries()) {
      table.add(
          row(
              query.name(),
              pairs(),
              pair -> ratioCell(ratios(pair, List.of(query), Times::best), Ratios::suite)));
    }
    return table;
  }

  private MarkdownTable summaryTable() {
    var table =
        new MarkdownTable(
            List.of(
                "Whole suite",
                "Totals",
                "Geometric mean",
                "Suite ratio",
                "Floor",
                "By medians",
                "By first passes"));
    for (Pair pair : pairs()) {
      Optional<Ratios> best = ratios(pair, suite.queries(), Times::best);
      table.add(
          List.of(
              pair.title(),
              ratioCell(best, Ratios::ofTotals),
              ratioCell(best, Ratios::geometricMean),
              ratioCell(best, Ratios::suite),
              floorCell(pair),
              ratioCell(ratios(pair, suite.queries(), Times::median), Ratios::suite),
              ratioCell(ratios(pair, suite.queries(), Times::first), Ratios::suite)));
    }
    return table;
  }

  private String floorCell(Pair pair) {
    List<Floor> floors = suite.floors(pair.narrows(), pair.peer());
    return floors.isEmpty()
        ? MISSING
        : floors.stream()
            .map(floor -> ratio(floor.ratio()) + outcome(pair, floor))
            .collect(joining("; "));
  }

  private String outcome(Pair pair, Floor floor) {
    return switch (floor.scope()) {
      case SUITE -> meets(pair, suite.queries(), Times::best, floor) ? ", met" : ", NOT MET";
      case FIRST_PASS ->
          meets(pair, suite.queries(), Times::first, floor)
              ? " at first, met"
              : " at first, NOT MET";
      case EACH_QUERY -> {
        long misses =
            suite.queries().stream()
                .filter(query -> !meets(pair, List.of(query), Times::best, floor))
                .count();
        yield misses == 0 ? " each, met" : " each, NOT MET by " + misses;
      }
    };
  }

  private boolean meets(
      Pair pair, List<NamedQuery> queries, ToDoubleFunction<Times> pass, Floor floor) {
    return ratios(pair, queries, pass).filter(found -> found.suite() >= floor.ratio()).isPresent();
  }

  private String verdict() {
    String checked =
        pairs().isEmpty()
            ? "No answers were checked, since that takes both DuckDB and Narrows.\n"
            : "%s answers of Narrows agreed with DuckDB's.\n"
                .formatted(measurements.answersAgreed());
    return checked
        + measurements.faults().stream().map(fault -> "- " + fault + "\n").collect(joining());
  }

  private List<Pair> pairs() {
    List<Pair> pairs = new ArrayList<>();
    for (Contender narrows : measurements.contenders()) {
      for (Contender peer : measurements.contenders()) {
        if (!narrows.isPeer() && peer.isPeer()) {
          pairs.add(new Pair(narrows, peer));
        }
      }
    }
    return pairs;
  }

  /** There is no ratio for queries of which one failed: leaving it out would flatter the rest. */
  private Optional<Ratios> ratios(
      Pair pair, List<NamedQuery> queries, ToDoubleFunction<Times> pass) {
    if (hasFault(pair.narrows(), queries) || hasFault(pair.peer(), queries)) {
      return Optional.empty();
    }
    return Optional.of(
        Ratios.of(times(pair.peer(), queries, pass), times(pair.narrows(), queries, pass)));
  }

  private boolean hasFault(Contender contender, List<NamedQuery> queries) {
    return queries.stream().anyMatch(query -> measurements.hasFault(contender, query));
  }

  private double[] times(
      Contender contender, List<NamedQuery> queries, ToDoubleFunction<Times> pass) {
    return queries.stream()
        .map(query -> measurements.times(contender, query))
        .mapToDouble(pass)
        .toArray();
  }

  private static String ratioCell(Optional<Ratios> ratios, ToDoubleFunction<Ratios> which) {
    return ratios.map(present -> ratio(which.applyAsDouble(present))).orElse(MISSING);
  }

  private static String ratio(double ratio) {
    return String.format(Locale.ROOT, "%.2fx", ratio);
  }

  private static <T> List<String> row(String heading, List<T> columns, Function<T, String> cell) {
    return Stream.concat(Stream.of(heading), columns.stream().map(cell)).toList();
  }
}
