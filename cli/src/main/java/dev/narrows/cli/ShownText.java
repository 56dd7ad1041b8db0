package dev.narrows.cli;

import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Names and values as people are shown them: each on one line, and without control characters. */
final class ShownText {
  private ShownText() {}

  static List<String> names(VectorSchemaRoot batch) {
    return batch.getSchema().getFields().stream()
        .map(field -> Terminal.visible(field.getName()))
        .toList();
  }

  static List<String> values(VectorSchemaRoot batch, int row) {
    return batch.getFieldVectors().stream()
        .map(column -> Objects.requireNonNullElse(ValueText.of(column, row), "NULL"))
        .map(Terminal::visible)
        .toList();
  }
}
