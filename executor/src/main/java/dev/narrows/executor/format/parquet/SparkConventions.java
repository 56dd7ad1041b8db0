package dev.narrows.executor.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.SparkRules;
import dev.narrows.executor.type.Type;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/**
 * Those of Spark's vectorized reader. Where that cuts a value short, or gives what depends on a
 * page's encoding, the leaf is refused.
 */
record SparkConventions(SparkRules rules, Calendars calendars) implements Conventions {
  private static final int INT_DIGITS = 9;
  private static final int LONG_DIGITS = 18;

  @Override
  public @Nullable SchemaNode member(SchemaNode.Group group, String name) {
    String key = rules.keyOf(name);
    List<SchemaNode> matches =
        group.members().stream()
            .filter(member -> rules.keyOf(member.field().name()).equals(key))
            .toList();
    if (matches.size() > 1) {
      throw new QueryException(
          ErrorCode.SCHEMA_MISMATCH,
          "%s has several members that match %s".formatted(group.field().name(), name));
    }
    return matches.isEmpty() ? null : matches.getFirst();
  }

  @Override
  public @Nullable ParquetColumn decodedFor(ParquetColumn leaf, Type type) {
    Type decoded = rules.widens() || !isWider(leaf, type) ? decodedType(leaf, type) : null;
    // A chunk is rebased, or is not, whatever it is read as.
    if (decoded == null || (calendars.of(leaf) == null) != (calendars.of(leaf, type) == null)) {
      return null;
    }
    return leaf.withType(decoded);
  }

  @Override
  public void requireReadable(ColumnMetaData chunk) {
    if (requireNonNull(chunk.getEncodings()).contains(Encoding.BYTE_STREAM_SPLIT)) {
      throw new QueryException(
          ErrorCode.UNSUPPORTED, "it has the encoding BYTE_STREAM_SPLIT, which is left to Spark");
    }
  }

  /** Spark may read some ranges of a file and we the others, so this is its reckoning exactly. */
  @Override
  public long middle(RowGroup group, Chunk[] chunks) {
    List<ColumnMetaData> columns =
        requireNonNull(group.getColumns()).stream().map(ColumnChunk::getMeta_data).toList();
    if (columns.isEmpty()) {
      throw QueryException.unsupported("A row group without columns");
    }
    ColumnMetaData first = columns.getFirst();
    long start =
        first.isSetDictionary_page_offset()
            ? Math.min(first.getDictionary_page_offset(), first.getData_page_offset())
            : first.getData_page_offset();
    long bytes =
        group.isSetTotal_compressed_size()
            ? group.getTotal_compressed_size()
            : columns.stream().mapToLong(ColumnMetaData::getTotal_compressed_size).sum();
    return start + bytes / 2;
  }

  /** Whether it takes one of the conversions that came with Spark 4.0. */
  private static boolean isWider(ParquetColumn leaf, Type type) {
    Type stored = leaf.field().type();
    return switch (type) {
      case Type.Simple.BIGINT -> leaf.valueBytes() < Long.BYTES && !stored.equals(type);
      case Type.Simple.DOUBLE -> !stored.equals(type);
      case Type.Timestamp(_, boolean zoned) when !zoned ->
          leaf.reading() == ParquetColumn.Reading.LEGACY_TIMESTAMP
              || !(stored instanceof Type.Timestamp(_, boolean storedZoned) && !storedZoned);
      case Type.Decimal decimal ->
          !(stored instanceof Type.Decimal storedDecimal)
              || storedDecimal.scale() != decimal.scale()
              || (leaf.reading() == ParquetColumn.Reading.SIGNED
                  && decimal.precision()
                      > (leaf.valueBytes() == Integer.BYTES ? INT_DIGITS : LONG_DIGITS));
      default -> false;
    };
  }

  private static @Nullable Type decodedType(ParquetColumn leaf, Type type) {
    Type stored = leaf.field().type();
    if (type instanceof Type.Decimal decimal) {
      return readsAsDecimal(leaf, decimal) ? stored : null;
    }
    boolean anyLength = leaf.valueBytes() == 0;
    return switch (leaf.reading()) {
      case BOOLEAN -> stored;
      case SIGNED ->
          leaf.valueBytes() == Integer.BYTES ? ofInt(stored, type) : ofLong(stored, type);
      case UNSIGNED -> type.isInteger() || isShortAsDouble(stored, type) ? stored : null;
      case FLOATING -> leaf.valueBytes() > Short.BYTES ? stored : null;
      case LEGACY_TIMESTAMP -> stored;
      case BYTES ->
          type.equals(Type.BINARY) || (type.equals(Type.STRING) && anyLength) ? type : null;
      case DECIMAL_BYTES, INTERVAL, UUID -> null;
    };
  }

  private static boolean isShortAsDouble(Type stored, Type type) {
    return type.equals(Type.DOUBLE)
        && (stored.equals(Type.SMALLINT) || stored.equals(Type.INTEGER));
  }

  /** For most types Spark takes the stored number, and ignores what the file says it means. */
  private static @Nullable Type ofInt(Type stored, Type type) {
    return switch (type) {
      case Type.Simple.TINYINT, Type.Simple.SMALLINT -> stored;
      case Type.Simple.INTEGER, Type.Simple.BIGINT, Type.Simple.DOUBLE -> Type.INTEGER;
      case Type.Simple.DATE, Type.Simple.MONTH_INTERVAL -> type;
      case Type.Timestamp(_, boolean zoned) when !zoned && stored.equals(Type.DATE) -> stored;
      default -> null;
    };
  }

  private static @Nullable Type ofLong(Type stored, Type type) {
    // Spark fails to look these up in a dictionary.
    if (stored instanceof Type.Decimal decimal && decimal.precision() <= INT_DIGITS) {
      return null;
    }
    return switch (type) {
      case Type.Simple.BIGINT -> type;
      case Type.DayInterval _ -> type;
      case Type.Timestamp _ when stored instanceof Type.Timestamp -> stored;
      default -> null;
    };
  }

  private static boolean readsAsDecimal(ParquetColumn leaf, Type.Decimal type) {
    int wholeDigits = type.precision() - type.scale();
    if (leaf.reading() == ParquetColumn.Reading.UNSIGNED) {
      return type.equals(leaf.field().type());
    }
    if (!(leaf.field().type() instanceof Type.Decimal stored)) {
      return leaf.field().type().isInteger()
          && wholeDigits >= (leaf.valueBytes() == Integer.BYTES ? 10 : 20);
    }
    // Spark fails on these, in some encodings or in all.
    boolean dependsOnEncoding =
        type.precision() <= LONG_DIGITS
            && switch (leaf.storage()) {
              case INT64 ->
                  type.scale() == stored.scale()
                      && stored.precision() <= INT_DIGITS
                      && type.precision() > INT_DIGITS;
              case BYTE_ARRAY -> true;
              default -> false;
            };
    return type.scale() >= stored.scale()
        && wholeDigits >= stored.precision() - stored.scale()
        && !dependsOnEncoding;
  }
}
