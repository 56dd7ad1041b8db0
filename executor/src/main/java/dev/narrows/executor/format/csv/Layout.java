package dev.narrows.executor.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.text.Lines;
import dev.narrows.executor.format.text.TextFile;
import dev.narrows.executor.type.Field;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a file was saved, as its first rows show.
 *
 * @param quotesAll whether every field has quotes, so that {@code ""} is how NULL is written
 * @param namedWidth the columns after so many have no name, and a row may leave them out
 * @param firstRecord where the first row of data starts in the text
 */
record Layout(
    Dialect dialect, boolean quotesAll, List<String> names, int namedWidth, long firstRecord) {
  static final int HEAD_BYTES = 1 << 20;

  private static final int MOST_COLUMNS = 20_000;

  /** Excel reads and writes this line above the others. */
  private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([\\t -~])\"?[\\r\\n]");

  private static final int DECLARATION_BYTES = 8;

  /** The preferred separator is the one that the file's name suggests. */
  static Layout find(byte[] head, CsvOptions options, @Nullable Character preferred)
      throws IOException {
    boolean isWhole = head.length < HEAD_BYTES;
    int end = isWhole ? head.length : Math.max(0, Lines.lastStart(head, 0, head.length));
    // Without its mark, UTF-16 passes for UTF-8 that is half NULs.
    if (head.length > 1 && (head[0] == 0 || head[1] == 0)) {
      throw Lines.notUtf8(1);
    }
    Lines.requireUtf8(head, end);
    int start = TextFile.afterByteOrderMark(head);
    Character separator = options.separator();
    Matcher declaration =
        DECLARATION.matcher(
            new String(head, start, Math.min(DECLARATION_BYTES, head.length - start), UTF_8));
    int declared = declaration.lookingAt() ? 1 : 0;
    if (declared > 0 && separator == null && declaration.group(1).charAt(0) != options.quote()) {
      separator = declaration.group(1).charAt(0);
    }
    start = Lines.skip(head, start, Objects.requireNonNullElse(options.skippedLines(), declared));
    if (!isWhole && start >= end) {
      throw tooLong();
    }
    byte[] text = Arrays.copyOfRange(head, start, end);
    Dialect dialect =
        separator == null
            ? Separators.find(text, options.quote(), preferred)
            : Separators.withPadding(text, new Dialect(separator, options.quote(), false));
    List<HeadRow> rows = HeadRow.parse(text, dialect);
    if (rows.isEmpty()) {
      return new Layout(dialect, false, givenNames(options), options.columns().size(), start);
    }
    return of(dialect, options, rows, text, start);
  }

  private static Layout of(
      Dialect dialect, CsvOptions options, List<HeadRow> all, byte[] text, int start) {
    boolean mayHaveTitle =
        options.skippedLines() == null && !Boolean.FALSE.equals(options.hasHeader());
    List<HeadRow> judged = all.stream().map(row -> row.without(options.nullText())).toList();
    int title = mayHaveTitle ? Headers.titleRows(judged) : 0;
    boolean hasHeader =
        Objects.requireNonNullElseGet(
            options.hasHeader(), () -> Headers.startsWithHeader(judged.subList(title, all.size())));
    List<HeadRow> rows = all.subList(title, all.size());
    HeadRow first = rows.getFirst();
    if (first.width() > MOST_COLUMNS) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "it has more than %,d columns".formatted(MOST_COLUMNS));
    }
    int firstRecord = start + Lines.skip(text, 0, hasHeader ? first.lastLine() : first.line() - 1);
    boolean quotesAll = rows.stream().allMatch(HeadRow::isAllQuoted);
    if (!options.columns().isEmpty()) {
      return new Layout(
          dialect, quotesAll, givenNames(options), options.columns().size(), firstRecord);
    }
    List<String> cells = hasHeader ? first.cells() : Collections.nCopies(first.width(), "");
    return new Layout(dialect, quotesAll, Headers.names(cells), first.usedWidth(), firstRecord);
  }

  private static List<String> givenNames(CsvOptions options) {
    return options.columns().stream().map(Field::name).toList();
  }

  private static QueryException tooLong() {
    return new QueryException(
        ErrorCode.LIMIT_EXCEEDED, "its first row does not end within its first megabyte");
  }
}
