package dev.narrows.executor.format.parquet;

import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.stream.Stream;

/**
 * A leaf of the schema, and how its values are stored.
 *
 * @param leaf its place among the chunks of a row group
 * @param valueBytes the size of a plain value; zero for booleans and for values of any length
 * @param untyped whether it is declared to hold only NULLs, which suit any type
 */
record ParquetColumn(
    Field field,
    int leaf,
    org.apache.parquet.format.Type storage,
    int valueBytes,
    Nesting nesting,
    boolean untyped,
    Reading reading)
    implements SchemaNode {

  /** How stored values become the field's. */
  enum Reading {
    BOOLEAN,
    SIGNED,
    UNSIGNED,
    /** A big-endian two's-complement integer. */
    DECIMAL_BYTES,
    /** Nanoseconds of the day and then a Julian day. */
    LEGACY_TIMESTAMP,
    /** Months, days and milliseconds, each in four bytes without a sign. */
    INTERVAL,
    FLOATING,
    BYTES,
    UUID
  }

  @Override
  public Stream<ParquetColumn> leaves() {
    return Stream.of(this);
  }

  /** The same values, taken for those of another type that holds them alike. */
  ParquetColumn withType(Type type) {
    return new ParquetColumn(
        new Field(field.name(), type), leaf, storage, valueBytes, nesting, untyped, reading);
  }

  /** Whether an entry may be without a value. */
  boolean optional() {
    return nesting.definition() > 0;
  }

  /** Whether a value may need more than a long. */
  boolean isWide() {
    return switch (reading) {
      case INTERVAL -> true;
      case UNSIGNED -> valueBytes == Long.BYTES;
      case DECIMAL_BYTES -> valueBytes == 0 || valueBytes > Long.BYTES;
      default -> false;
    };
  }
}
