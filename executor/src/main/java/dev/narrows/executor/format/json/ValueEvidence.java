package dev.narrows.executor.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.format.text.NumberEvidence;
import dev.narrows.executor.format.text.Spelling;
import dev.narrows.executor.format.text.Spread;
import dev.narrows.executor.format.text.TextContents;
import dev.narrows.executor.format.text.TimeEvidence;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the values at one place in a file's records have been. */
final class ValueEvidence {
  /** An object with more names than this is a lookup table, and stays JSON text. */
  private static final int MOST_MEMBERS = 1000;

  private static final int MOST_COLUMNS = 20_000;

  private enum Kind {
    NULL,
    BOOLEAN,
    NUMBER,
    STRING,
    OBJECT,
    ARRAY,
    MIXED
  }

  private final boolean isRecord;
  private Kind kind = Kind.NULL;
  private final NumberEvidence numbers = new NumberEvidence(Spelling.DecimalMark.POINT);
  private final TimeEvidence times = new TimeEvidence();
  private boolean mayBeTime = true;
  private final Members<ValueEvidence> members = new Members<>(_ -> new ValueEvidence(false));
  private @Nullable ValueEvidence elements;

  ValueEvidence(boolean isRecord) {
    this.isRecord = isRecord;
  }

  /** Takes the value that the parser is at, to its end. */
  void add(JsonParser parser) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.VALUE_NULL) {
      return;
    }
    see(kindOf(token));
    switch (kind) {
      case NUMBER -> {
        char[] text = parser.getTextCharacters();
        numbers.add(text, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
      }
      case STRING -> addString(parser);
      case OBJECT -> {
        members.beginObject();
        for (var member = members.next(parser); member != null; member = members.next(parser)) {
          member.value.add(parser);
        }
        limitMembers();
      }
      case ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements().add(parser);
        }
      }
      case NULL, BOOLEAN, MIXED -> parser.skipChildren();
    }
  }

  void merge(ValueEvidence other) {
    if (other.kind == Kind.NULL) {
      return;
    }
    see(other.kind);
    numbers.merge(other.numbers);
    times.merge(other.times);
    if (kind == Kind.OBJECT) {
      other.members.all().forEach(member -> members.get(member.name).value.merge(member.value));
      limitMembers();
    } else if (kind == Kind.ARRAY) {
      elements().merge(other.elements());
    }
  }

  /** For a record. A column that is always null is text, as in CSV. */
  List<Field> columns() {
    return members.all().stream()
        .map(
            member ->
                new Field(
                    member.name,
                    member.value.kind == Kind.NULL ? Type.STRING : member.value.type()))
        .toList();
  }

  /** For a piece's records: one for each of the columns that the whole file has so far. */
  List<Spread> spreadsOf(ValueEvidence whole) {
    return whole.members.all().stream()
        .map(member -> members.get(member.name).value.spread())
        .toList();
  }

  private Spread spread() {
    return new Spread(
        kind != Kind.NULL,
        kind == Kind.NUMBER ? numbers.bounds() : null,
        kind == Kind.STRING && times.isIso() ? times.bounds() : null);
  }

  private Type type() {
    return switch (kind) {
      case NULL -> TextContents.UNKNOWN;
      case BOOLEAN -> Type.BOOLEAN;
      case NUMBER -> numbers.type();
      case STRING -> times.isIso() ? times.type(null, false) : Type.STRING;
      case ARRAY -> new Type.ListOf(elements().type());
      case OBJECT ->
          members.all().isEmpty()
              ? Type.STRING
              : new Type.Struct(
                  members.all().stream()
                      .map(member -> new Field(member.name, member.value.type()))
                      .toList());
      case MIXED -> Type.STRING;
    };
  }

  private void addString(JsonParser parser) throws IOException {
    // A string that is not asked for is not decoded.
    if (mayBeTime) {
      char[] text = parser.getTextCharacters();
      times.add(text, parser.getTextOffset(), parser.getTextOffset() + parser.getTextLength());
      mayBeTime = times.isIso();
    }
  }

  private static Kind kindOf(JsonToken token) {
    return switch (token) {
      case START_OBJECT -> Kind.OBJECT;
      case START_ARRAY -> Kind.ARRAY;
      case VALUE_STRING -> Kind.STRING;
      case VALUE_TRUE, VALUE_FALSE -> Kind.BOOLEAN;
      default -> Kind.NUMBER;
    };
  }

  private void see(Kind seen) {
    kind = kind == Kind.NULL || kind == seen ? seen : Kind.MIXED;
  }

  private void limitMembers() {
    if (isRecord && members.all().size() > MOST_COLUMNS) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "it has more than %,d columns".formatted(MOST_COLUMNS));
    }
    if (!isRecord && members.all().size() > MOST_MEMBERS) {
      kind = Kind.MIXED;
      members.clear();
    }
  }

  private ValueEvidence elements() {
    if (elements == null) {
      elements = new ValueEvidence(false);
    }
    return elements;
  }
}
