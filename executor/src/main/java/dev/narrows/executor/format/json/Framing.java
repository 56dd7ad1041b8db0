package dev.narrows.executor.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.narrows.executor.format.text.Lines;
import dev.narrows.executor.format.text.MalformedText;
import dev.narrows.executor.format.text.Piece;
import dev.narrows.executor.format.text.Survey;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/** How a file's records follow each other. */
enum Framing {
  /** One on each line. */
  LINES,
  /** One after another, each over as many lines as it likes. */
  SPREAD,
  /** In one array. Its pieces start after its opening bracket. */
  ARRAY;

  private static final JsonFactory PARSERS =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_TRAILING_COMMA)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Survey.MOST_RECORD_BYTES)
                  .maxNestingDepth(100)
                  .build())
          .build();

  /** Takes a record, from its opening brace to its closing one. */
  interface Receiver {
    void accept(JsonParser record) throws IOException;
  }

  static Framing of(byte[] head, int first) {
    if (first < head.length && head[first] == '[') {
      return ARRAY;
    }
    int end = Lines.lastStart(head, first, head.length);
    boolean hasWholeLines =
        end > 0
            && new String(head, first, end - first, StandardCharsets.ISO_8859_1)
                .lines()
                .allMatch(
                    line -> line.isBlank() || (line.startsWith("{") && line.strip().endsWith("}")));
    return hasWholeLines ? LINES : SPREAD;
  }

  static JsonGenerator newWriter(CharArrayWriter target) throws IOException {
    return PARSERS.createGenerator(target);
  }

  /** Where the last whole record ends, or -1. */
  int lastBoundary(byte[] text, int length) {
    return switch (this) {
      case LINES -> Lines.lastStart(text, 0, length);
      case SPREAD -> lastClosed(text, length);
      case ARRAY -> afterLastComma(text, length);
    };
  }

  /** Gives the number of records. */
  int parse(byte[] text, Piece piece, Receiver receiver) {
    try (JsonParser parser = newParser(text, piece)) {
      return parse(parser, receiver);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private int parse(JsonParser parser, Receiver receiver) throws IOException {
    int count = 0;
    try {
      if (this == ARRAY) {
        parser.nextToken();
      }
      for (; parser.nextToken() == JsonToken.START_OBJECT; count++) {
        receiver.accept(parser);
      }
      if (parser.currentToken() == JsonToken.END_ARRAY) {
        parser.nextToken();
      }
    } catch (JsonProcessingException failure) {
      String reason = failure.getOriginalMessage().replaceFirst("(?s) \\((start marker|for).*", "");
      throw new MalformedText(lineOf(parser), "is not valid JSON: " + reason);
    }
    if (parser.currentToken() != null) {
      throw new MalformedText(lineOf(parser), "has a record that is not an object");
    }
    return count;
  }

  static int lineOf(JsonParser parser) {
    return parser.currentLocation().getLineNr();
  }

  /** A piece of an array is made an array itself. It ends with a comma, unless it is the last. */
  private JsonParser newParser(byte[] text, Piece piece) throws IOException {
    if (this != ARRAY) {
      return PARSERS.createParser(text, 0, piece.length());
    }
    byte[] array = new byte[piece.length() + 2];
    array[0] = '[';
    System.arraycopy(text, 0, array, 1, piece.length());
    array[array.length - 1] = (byte) (piece.isLast() ? ' ' : ']');
    return PARSERS.createParser(array);
  }

  private static int afterLastComma(byte[] text, int length) {
    for (int end = lastClosed(text, length); end > 0; end = lastClosed(text, end - 1)) {
      int next = afterSpace(text, end, length);
      // Anything but a comma is for the parser to refuse.
      if (next < length && text[next] != ']') {
        return next + 1;
      }
    }
    return -1;
  }

  static int afterSpace(byte[] text, int from, int to) {
    int position = from;
    while (position < to && Character.isWhitespace(text[position])) {
      position++;
    }
    return position;
  }

  /** The position after the last brace that closes a record, or -1. */
  private static int lastClosed(byte[] text, int length) {
    int end = -1;
    int depth = 0;
    boolean isInString = false;
    for (int position = 0; position < length; position++) {
      byte character = text[position];
      if (character == '"') {
        isInString = !isInString;
      } else if (isInString) {
        position += character == '\\' ? 1 : 0;
      } else if (character == '{') {
        depth++;
      } else if (character == '}' && --depth == 0) {
        end = position + 1;
      }
    }
    return end;
  }
}
