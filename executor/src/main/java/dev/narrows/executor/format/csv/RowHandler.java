package dev.narrows.executor.format.csv;

import com.google.common.base.Throwables;
import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import dev.narrows.executor.format.text.MalformedText;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes the cells of a piece from the parser. It drops empty rows, and refuses ragged ones. */
abstract class RowHandler extends CsvCallbackHandler<Void> {
  private static final Pattern LINE = Pattern.compile("\\s*\\(record starting at line \\d+\\)");

  private final Layout layout;
  private final int width;
  private final boolean padsRows;
  private final boolean keepsEmptyRows;
  private final char @Nullable [] nullText;

  /** Whether a cell needs more than its length to be looked at. */
  private final boolean isUnusual;

  private long line;
  private int cellCount;
  private int rowCount;

  /** Until a row has something in it, its cells are held back. */
  private boolean hasContent;

  private boolean hasSurplus;
  private String leadingBlanks = "";

  RowHandler(Layout layout, CsvOptions options) {
    this.layout = layout;
    width = layout.names().size();
    padsRows = options.padsRows();
    keepsEmptyRows = options.keepsEmptyRows();
    nullText = options.nullText() == null ? null : Cells.encode(options.nullText());
    isUnusual = nullText != null || layout.dialect().isPadded();
  }

  abstract void value(int column, char[] text, int from, int to);

  abstract void nullValue(int column);

  /** Gives the number of rows. */
  final int parse(byte[] text, int length) {
    rowCount = 0;
    InputStream bytes = new ByteArrayInputStream(text, 0, length);
    try {
      // No record is built, so this reads them all.
      var _ = layout.dialect().newParser().build(this, bytes, Cells.CHARSET).iterator().hasNext();
    } catch (CsvParseException failure) {
      if (failure.getCause() != null) {
        Throwables.throwIfUnchecked(failure.getCause());
      }
      String reason = LINE.matcher(String.valueOf(failure.getMessage())).replaceAll("");
      throw new MalformedText(
          line,
          "has quotes that don't match (%s). If quotes are ordinary characters here, give quote=''"
              .formatted(reason));
    }
    return rowCount;
  }

  final long line() {
    return line;
  }

  @Override
  protected final void beginRecord(long startingLine) {
    line = startingLine;
    cellCount = 0;
    hasContent = keepsEmptyRows;
    hasSurplus = false;
    leadingBlanks = "";
  }

  @Override
  protected final void addField(char[] text, int offset, int length, boolean quoted) {
    int column = cellCount++;
    if (hasContent || startsContent(column, text, offset, length, quoted)) {
      cell(column, text, offset, offset + length, quoted && !layout.quotesAll());
    }
  }

  @Override
  protected final @Nullable Void buildRecord() {
    if (hasSurplus) {
      throw ragged("has more than the " + width, "delim, skip or header");
    }
    if (hasContent) {
      if (cellCount < layout.namedWidth() && !padsRows) {
        throw ragged("has only " + cellCount + " of the " + width, "null_padding=true");
      }
      for (int column = cellCount; column < width; column++) {
        nullValue(column);
      }
      rowCount++;
    }
    return null;
  }

  @Override
  protected final RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected final int getFieldCount() {
    return cellCount;
  }

  @Override
  protected final void setComment(char[] text, int offset, int length) {}

  /** An empty line can be a row only of one column. */
  @Override
  protected final void setEmpty() {
    hasContent &= width == 1;
    addField(new char[0], 0, 0, false);
  }

  private boolean startsContent(int column, char[] text, int offset, int length, boolean quoted) {
    if (!quoted || layout.quotesAll()) {
      int end = offset + length;
      if (length == 0
          || (layout.dialect().isPadded() && Cells.skipLeadingSpaces(text, offset, end) == end)) {
        return false;
      }
      if (column == 0 && text[offset] <= ' ' && new String(text, offset, length).isBlank()) {
        leadingBlanks = new String(text, offset, length);
        return false;
      }
    }
    hasContent = true;
    for (int earlier = 0; earlier < column; earlier++) {
      char[] blanks = (earlier == 0 ? leadingBlanks : "").toCharArray();
      cell(earlier, blanks, 0, blanks.length, false);
    }
    return true;
  }

  /** A literal cell is one whose quotes say that it is text, and not NULL. */
  private void cell(int column, char[] text, int from, int to, boolean isLiteral) {
    int start = from;
    boolean isNull = from == to;
    if (isUnusual && !isLiteral) {
      start = layout.dialect().isPadded() ? Cells.skipLeadingSpaces(text, from, to) : from;
      isNull =
          nullText == null
              ? start == to
              : Arrays.equals(text, start, to, nullText, 0, nullText.length);
    }
    if (column >= width) {
      hasSurplus |= start < to;
    } else if (isNull && !isLiteral) {
      nullValue(column);
    } else {
      value(column, text, start, to);
    }
  }

  private MalformedText ragged(String count, String remedy) {
    return new MalformedText(
        line,
        "%s fields that the first row has. Mend the line, or give the option %s"
            .formatted(count, remedy));
  }
}
