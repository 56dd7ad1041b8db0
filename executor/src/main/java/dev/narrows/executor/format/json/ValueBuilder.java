package dev.narrows.executor.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.narrows.executor.format.text.CellBuilder;
import dev.narrows.executor.format.text.ColumnBuilder;
import dev.narrows.executor.format.text.MalformedText;
import dev.narrows.executor.format.text.Spelling;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.vector.FlatVector;
import dev.narrows.executor.vector.ListVector;
import dev.narrows.executor.vector.StructVector;
import dev.narrows.executor.vector.Vector;
import java.io.CharArrayWriter;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Builds a column from the JSON values at one place in the records. */
sealed interface ValueBuilder {
  ColumnBuilder column();

  /** Takes the value that the parser is at, which is not null, to its end. */
  void add(JsonParser parser) throws IOException;

  default void addOrNull(JsonParser parser) throws IOException {
    if (parser.currentToken() == JsonToken.VALUE_NULL) {
      column().addNull();
    } else {
      add(parser);
    }
  }

  static ValueBuilder of(Field field, MemoryBudget memory) {
    return switch (field.type()) {
      case Type.Struct(List<Field> fields) -> new Structs(fields, memory);
      case Type.ListOf(Type element) ->
          new Lists(of(new Field(field.name(), element), memory), memory);
      default ->
          new Cells(
              field,
              CellBuilder.of(field.type(), Spelling.STANDARD, StandardCharsets.UTF_8, memory));
    };
  }

  /** A column of strings takes any value: an object or an array as its JSON text. */
  record Cells(Field field, CellBuilder column) implements ValueBuilder {
    @Override
    public void add(JsonParser parser) throws IOException {
      if (parser.currentToken().isStructStart()) {
        char[] text = textOfContainer(parser);
        add(text, 0, text.length, parser);
      } else {
        char[] text = parser.getTextCharacters();
        add(text, parser.getTextOffset(), parser.getTextLength(), parser);
      }
    }

    private void add(char[] text, int offset, int length, JsonParser parser) {
      boolean isMissing = length == 0 && !field.type().equals(Type.STRING);
      if (isMissing || !column.add(text, offset, offset + length)) {
        throw MalformedText.misfit(
            Framing.lineOf(parser),
            new String(text, offset, length),
            field.name(),
            "which cannot be read as " + field.type());
      }
    }

    private static char[] textOfContainer(JsonParser parser) throws IOException {
      CharArrayWriter text = new CharArrayWriter();
      try (JsonGenerator writer = Framing.newWriter(text)) {
        do {
          if (parser.currentToken().isNumeric()) {
            // As it was written, and not as a double would be.
            writer.writeNumber(parser.getText());
          } else {
            writer.copyCurrentEvent(parser);
          }
        } while (!writer.getOutputContext().inRoot() && parser.nextToken() != null);
      }
      return text.toCharArray();
    }
  }

  /** It passes over the members that it has no field for. */
  final class Structs extends ColumnBuilder implements ValueBuilder {
    private final ValueBuilder[] fields;
    private final Members<Optional<ValueBuilder>> members;

    Structs(List<Field> wanted, MemoryBudget memory) {
      super(memory);
      Map<String, ValueBuilder> byName = new LinkedHashMap<>();
      wanted.forEach(field -> byName.put(field.name(), ValueBuilder.of(field, memory)));
      fields = byName.values().toArray(ValueBuilder[]::new);
      members = new Members<>(name -> Optional.ofNullable(byName.get(name)));
    }

    @Override
    public ColumnBuilder column() {
      return this;
    }

    @Override
    public void add(JsonParser parser) throws IOException {
      addRow();
      int found = 0;
      members.beginObject();
      for (var member = members.next(parser); member != null; member = members.next(parser)) {
        if (member.value.isPresent()) {
          member.value.get().addOrNull(parser);
          found++;
        } else {
          parser.skipChildren();
        }
      }
      if (found < fields.length) {
        fillMissing();
      }
    }

    @Override
    public void addNull() {
      super.addNull();
      fillMissing();
    }

    @Override
    public void clear() {
      super.clear();
      members.clear();
      Stream.of(fields).forEach(field -> field.column().clear());
    }

    @Override
    public StructVector build() {
      return new StructVector(
          Stream.of(fields).map(field -> field.column().build()).toArray(Vector[]::new), nulls());
    }

    private void fillMissing() {
      for (ValueBuilder field : fields) {
        if (field.column().size() < size()) {
          field.column().addNull();
        }
      }
    }
  }

  /** Its lists lie end to end. */
  final class Lists extends ColumnBuilder implements ValueBuilder {
    private final ValueBuilder elements;

    Lists(ValueBuilder elements, MemoryBudget memory) {
      super(memory);
      this.elements = elements;
    }

    @Override
    public ColumnBuilder column() {
      return this;
    }

    @Override
    public void add(JsonParser parser) throws IOException {
      int start = elements.column().size();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        elements.addOrNull(parser);
      }
      place(addRow(), start);
    }

    @Override
    public void addNull() {
      place(size(), elements.column().size());
      super.addNull();
    }

    @Override
    public void clear() {
      super.clear();
      elements.column().clear();
    }

    @Override
    public FlatVector build() {
      return new ListVector(
          buffer.starts(size()), buffer.lengths(size()), elements.column().build(), nulls());
    }

    private void place(int row, int start) {
      buffer.starts(row + 1)[row] = start;
      buffer.lengths(row + 1)[row] = elements.column().size() - start;
    }
  }
}
