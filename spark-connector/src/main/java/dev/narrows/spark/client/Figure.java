package dev.narrows.spark.client;

import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.narrows.extensions.proto.Figures;
import java.util.EnumMap;
import java.util.Map;

/** Something that a server measures of a run, or of one of its plan's relations. */
public enum Figure {
  ROWS(Figures.ROWS_FIELD_NUMBER),
  NANOSECONDS(Figures.NANOSECONDS_FIELD_NUMBER),
  ROWS_READ(Figures.ROWS_READ_FIELD_NUMBER),
  BYTES_READ(Figures.BYTES_READ_FIELD_NUMBER),
  BYTES_SKIPPED(Figures.BYTES_SKIPPED_FIELD_NUMBER),
  PEAK_MEMORY_BYTES(Figures.PEAK_MEMORY_BYTES_FIELD_NUMBER),
  SPILLED_BYTES(Figures.SPILLED_BYTES_FIELD_NUMBER);

  private final int fieldNumber;

  Figure(int fieldNumber) {
    this.fieldNumber = fieldNumber;
  }

  /** Those that the message has. */
  static Map<Figure, Long> in(Figures message) {
    Map<Figure, Long> values = new EnumMap<>(Figure.class);
    for (Figure figure : values()) {
      FieldDescriptor field = Figures.getDescriptor().findFieldByNumber(figure.fieldNumber);
      if (message.hasField(field)) {
        values.put(figure, (Long) message.getField(field));
      }
    }
    return values;
  }
}
