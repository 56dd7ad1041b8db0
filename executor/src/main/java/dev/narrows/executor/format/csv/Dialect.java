package dev.narrows.executor.format.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.narrows.executor.format.text.Lines;
import dev.narrows.executor.format.text.Survey;
import dev.narrows.executor.simd.ByteSearch;
import dev.narrows.executor.vector.BytesVector;
import java.util.Arrays;

/**
 * How a file marks its fields.
 *
 * @param isPadded whether blanks follow each separator, and belong to no value
 */
record Dialect(char separator, char quote, boolean isPadded) {
  /** It accepts rows of any length. */
  CsvReader.CsvReaderBuilder newParser() {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .quoteCharacter(quote)
        .trimWhitespacesAroundQuotes(isPadded)
        .allowUnclosedQuote(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(Survey.MOST_RECORD_BYTES);
  }

  /** Where the last whole row ends, or -1. It steps from quote to quote, as the parser would. */
  int lastBoundary(byte[] text, int length) {
    byte[] needle = Arrays.copyOf(new byte[] {(byte) quote}, 1 + BytesVector.PADDING);
    int boundary = -1;
    int unquoted = 0;
    while (true) {
      int opening = nextOpening(text, unquoted, length, needle);
      boundary =
          Math.max(boundary, Lines.lastStart(text, unquoted, opening < 0 ? length : opening + 1));
      int closing = opening < 0 ? -1 : ByteSearch.indexOf(text, opening + 1, length, needle, 0, 1);
      if (closing < 0) {
        return boundary;
      }
      unquoted = closing + 1;
    }
  }

  /** A quote opens a field only at its start, or right after a closing one. */
  private int nextOpening(byte[] text, int from, int to, byte[] needle) {
    int found = ByteSearch.indexOf(text, from, to, needle, 0, 1);
    while (found > from && !startsField(text, found)) {
      found = ByteSearch.indexOf(text, found + 1, to, needle, 0, 1);
    }
    return found;
  }

  private boolean startsField(byte[] text, int position) {
    int before = position - 1;
    while (isPadded && before >= 0 && text[before] == ' ') {
      before--;
    }
    return before < 0 || text[before] == separator || Lines.isEnd(text[before]);
  }
}
