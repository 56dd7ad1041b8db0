package dev.narrows.executor.format.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the first rows of a file that are not empty.
 *
 * @param line where it starts, from 1
 */
record HeadRow(long line, List<String> cells, boolean isAllQuoted) {
  private static final int MOST_ROWS = 200;

  static List<HeadRow> parse(byte[] text, Dialect dialect) {
    Reader characters =
        new InputStreamReader(new ByteArrayInputStream(text), StandardCharsets.UTF_8);
    List<HeadRow> rows = new ArrayList<>();
    try {
      dialect.newParser().build(new Handler(), characters).stream()
          .filter(row -> row.filled() > 0)
          .limit(MOST_ROWS)
          .forEachOrdered(rows::add);
    } catch (CsvParseException _) {
      // The survey reports it, if this is the file's dialect at all.
    }
    return rows;
  }

  /** With the cells that say NULL left empty. */
  HeadRow without(@Nullable String nullText) {
    return new HeadRow(
        line, cells.stream().map(cell -> cell.equals(nullText) ? "" : cell).toList(), isAllQuoted);
  }

  long lastLine() {
    return line + cells.stream().mapToLong(cell -> (cell + " ").lines().count() - 1).sum();
  }

  int width() {
    return cells.size();
  }

  int filled() {
    return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
  }

  /** The width without the empty cells at its end. */
  int usedWidth() {
    int width = width();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  /** Empty past its end. */
  String cell(int column) {
    return column < width() ? cells.get(column) : "";
  }

  private static final class Handler extends AbstractBaseCsvCallbackHandler<HeadRow> {
    private final List<String> cells = new ArrayList<>();
    private boolean isAllQuoted;

    @Override
    protected void handleBegin(long line) {
      cells.clear();
      isAllQuoted = true;
    }

    @Override
    protected void handleField(int index, char[] text, int offset, int length, boolean quoted) {
      cells.add(new String(text, offset, length));
      isAllQuoted &= quoted;
    }

    @Override
    protected HeadRow buildRecord() {
      return new HeadRow(getStartingLineNumber(), List.copyOf(cells), isAllQuoted);
    }
  }
}
