package dev.narrows.executor.format.csv;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Tells a file's title, its header and its data apart. */
final class Headers {
  private static final int MOST_TITLE_ROWS = 30;
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");

  private Headers() {}

  /** How many rows a title takes. Each is less full than the header, and none is an index's. */
  static int titleRows(List<HeadRow> rows) {
    int width = Separators.usualWidth(rows);
    if (rows.getFirst().cell(0).isBlank() && rows.getFirst().usedWidth() == width) {
      return 0;
    }
    int mostFilled =
        rows.stream().filter(row -> row.width() == width).mapToInt(HeadRow::filled).max().orElse(0);
    int likely = -1;
    int fullest = 0;
    for (int place = 1; place < Math.min(rows.size(), MOST_TITLE_ROWS); place++) {
      fullest = Math.max(fullest, rows.get(place - 1).filled());
      HeadRow row = rows.get(place);
      if (row.filled() <= fullest || row.usedWidth() > width || row.width() < mostFilled) {
        continue;
      }
      boolean hasOnlyNames = row.cells().stream().allMatch(cell -> !isTyped(cell) || isYear(cell));
      if (hasOnlyNames && isCertain(rows.subList(place, rows.size()))) {
        return place;
      }
      if (likely < 0 && 2 * fullest <= mostFilled && 2 * row.filled() > mostFilled) {
        likely = row.cells().stream().noneMatch(Headers::isTyped) ? place : 0;
      }
    }
    return Math.max(0, likely);
  }

  /** The first row is a header unless it has a number or a date, and no name above such. */
  static boolean startsWithHeader(List<HeadRow> rows) {
    return isCertain(rows) || rows.getFirst().cells().stream().noneMatch(Headers::isTyped);
  }

  /** Whether some column has a name, or a year, above numbers or dates that are not like it. */
  static boolean isCertain(List<HeadRow> rows) {
    HeadRow first = rows.getFirst();
    boolean hasYears = first.cells().stream().filter(Headers::isYear).count() > 1;
    for (int column = 0; column < first.width(); column++) {
      int place = column;
      String top = first.cell(column);
      List<String> below =
          rows.stream()
              .skip(1)
              .map(row -> row.cell(place))
              .filter(cell -> !cell.isBlank())
              .toList();
      boolean standsOut =
          (hasYears && isYear(top))
              ? below.stream().noneMatch(Headers::isYear)
              : top.codePoints().anyMatch(Character::isLetter) && !isTyped(top);
      if (standsOut && !below.isEmpty() && below.stream().allMatch(Headers::isTyped)) {
        return true;
      }
    }
    return false;
  }

  /** A column without a name is called by its place, and one whose name is taken gets a number. */
  static List<String> names(List<String> cells) {
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Multiset<String> uses = HashMultiset.create();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      String wanted = cell.isBlank() ? "column" + names.size() : cell.strip();
      String name = wanted;
      while (!taken.add(name)) {
        name = wanted + "_" + (uses.add(wanted, 1) + 1);
      }
      names.add(name);
    }
    return names;
  }

  private static boolean isYear(String cell) {
    return YEAR.matcher(cell.strip()).matches();
  }

  private static boolean isTyped(String cell) {
    ColumnEvidence evidence = new ColumnEvidence();
    char[] text = Cells.encode(cell);
    evidence.add(text, 0, text.length);
    return evidence.mayBeTyped();
  }
}
