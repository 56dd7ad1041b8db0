package dev.narrows.executor.format.csv;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the separator that gives a file's first rows the same number of fields. */
final class Separators {
  private static final String CANDIDATES = ",;\t|";
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[-+]?[\\d.]+(,\\d+)?");

  /** How many rows have the most usual width. */
  private record Trial(Dialect dialect, List<HeadRow> rows, int width, long agreeing) {
    static Trial of(byte[] head, Dialect dialect) {
      List<HeadRow> rows = HeadRow.parse(head, dialect);
      int width = usualWidth(rows);
      return new Trial(
          dialect, rows, width, rows.stream().filter(row -> row.width() == width).count());
    }

    /**
     * Whether the separator divides fields, as opposed to standing in some values of one column.
     */
    boolean isTable(@Nullable Character preferred) {
      List<HeadRow> wide = rows.stream().dropWhile(row -> row.width() == 1).toList();
      if (wide.isEmpty()) {
        return false;
      }
      boolean mayHaveTitle = preferred == null || preferred == dialect.separator();
      return wide.size() == rows.size()
          || Headers.isCertain(wide)
          || (mayHaveTitle && 2 * agreeing >= rows.size());
    }
  }

  private Separators() {}

  /** The preferred one settles a tie, and stands if the file has only one column. */
  static Dialect find(byte[] head, char quote, @Nullable Character preferred) throws IOException {
    List<Trial> trials =
        CANDIDATES
            .chars()
            .filter(separator -> separator != quote)
            .mapToObj(separator -> Trial.of(head, new Dialect((char) separator, quote, false)))
            .toList();
    List<Trial> tables = trials.stream().filter(trial -> trial.isTable(preferred)).toList();
    long most = tables.stream().mapToLong(Trial::agreeing).max().orElse(0);
    List<Trial> best = tables.stream().filter(trial -> trial.agreeing() == most).toList();
    if (best.isEmpty() || (best.size() == 1 && isOneColumn(best.getFirst()))) {
      return ofOneColumn(trials, quote);
    }
    if (best.size() > 1) {
      best = settle(best, preferred);
    }
    return withPadding(head, best.getFirst().dialect());
  }

  /** It is padded if every row that has several fields has a blank after its first separator. */
  static Dialect withPadding(byte[] head, Dialect dialect) {
    List<HeadRow> rows =
        HeadRow.parse(head, dialect).stream().filter(row -> row.filled() > 1).toList();
    long padded = rows.stream().filter(row -> row.cell(1).startsWith(" ")).count();
    boolean isPadded =
        dialect.separator() != ' '
            && dialect.separator() != '\t'
            && padded > 0
            && rows.getFirst().cell(1).startsWith(" ")
            && rows.stream().noneMatch(HeadRow::isAllQuoted)
            && 2 * padded > rows.size();
    return new Dialect(dialect.separator(), dialect.quote(), isPadded);
  }

  /**
   * The most usual width but one. Of two that are as usual, the greater, since a title is short.
   */
  static int usualWidth(List<HeadRow> rows) {
    return rows.stream()
        .filter(row -> row.width() > 1)
        .collect(Collectors.groupingBy(HeadRow::width, Collectors.counting()))
        .entrySet()
        .stream()
        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
        .map(Map.Entry::getKey)
        .orElse(1);
  }

  /** A row with the separator fails, so one column takes the separator that text has least. */
  private static Dialect ofOneColumn(List<Trial> trials, char quote) {
    int rowCount = trials.stream().mapToInt(trial -> trial.rows().size()).max().orElse(0);
    // A separator under which a quote fails has a quote after it. The survey then names the line.
    return trials.stream()
        .filter(trial -> trial.rows().size() < rowCount)
        .map(Trial::dialect)
        .findFirst()
        .orElse(new Dialect(quote == '\t' ? '|' : '\t', quote, false));
  }

  private static List<Trial> settle(List<Trial> tied, @Nullable Character preferred)
      throws IOException {
    for (Trial trial : tied) {
      if (Objects.equals(trial.dialect().separator(), preferred)) {
        return List.of(trial);
      }
    }
    if (tied.size() == 2 && tied.getFirst().dialect().separator() == ',') {
      // The first row does not count, since a header's names may have commas too.
      boolean isOnlyInNumbers =
          tied.getLast().rows().size() > 1
              && tied.getLast().rows().stream()
                  .skip(1)
                  .flatMap(row -> row.cells().stream())
                  .allMatch(cell -> !cell.contains(",") || DECIMAL_COMMA.matcher(cell).matches());
      if (isOnlyInNumbers) {
        return tied.subList(1, 2);
      }
    }
    throw new IOException(
        "its separator could be any of %s. Give the option delim"
            .formatted(
                tied.stream()
                    .map(trial -> "'" + trial.dialect().separator() + "'")
                    .collect(Collectors.joining(" and "))
                    .replace("\t", "\\t")));
  }

  /** Under a header without a comma, the commas may be those of numbers or of sentences. */
  private static boolean isOneColumn(Trial trial) {
    if (trial.dialect().separator() != ',' || trial.rows().getFirst().width() > 1) {
      return false;
    }
    List<HeadRow> rows = trial.rows().subList(1, trial.rows().size());
    boolean areNumbers =
        rows.stream()
            .allMatch(row -> DECIMAL_COMMA.matcher(String.join(",", row.cells())).matches());
    boolean areSentences =
        rows.stream()
                .flatMap(row -> row.cells().stream().skip(1))
                .allMatch(cell -> cell.startsWith(" "))
            && !Headers.isCertain(rows);
    return areNumbers || areSentences;
  }
}
