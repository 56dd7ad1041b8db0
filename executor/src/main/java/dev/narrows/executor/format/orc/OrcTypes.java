package dev.narrows.executor.format.orc;

import com.google.common.collect.Streams;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.Type;
import java.util.List;
import java.util.Objects;
import org.apache.orc.TypeDescription;

/** Our type for each of ORC's. */
final class OrcTypes {
  private static final int MICROSECONDS = 6;

  private OrcTypes() {}

  /**
   * Throws {@code UNSUPPORTED} for a type that we have none for, or would not read as Spark does.
   */
  static Type of(TypeDescription stored, boolean isForSpark) {
    List<Type> children =
        Objects.requireNonNullElse(stored.getChildren(), List.<TypeDescription>of()).stream()
            .map(child -> of(child, isForSpark))
            .toList();
    return switch (stored.getCategory()) {
      case BOOLEAN -> Type.BOOLEAN;
      case BYTE -> Type.TINYINT;
      case SHORT -> Type.SMALLINT;
      case INT -> Type.INTEGER;
      case LONG -> Type.BIGINT;
      case FLOAT -> Type.REAL;
      case DOUBLE -> Type.DOUBLE;
      case STRING, VARCHAR -> Type.STRING;
      case CHAR -> unlessForSpark(Type.STRING, stored, isForSpark);
      case BINARY -> Type.BINARY;
      case DATE -> Type.DATE;
      case TIMESTAMP -> new Type.Timestamp(MICROSECONDS, isForSpark);
      case TIMESTAMP_INSTANT ->
          unlessForSpark(new Type.Timestamp(MICROSECONDS, true), stored, isForSpark);
      case DECIMAL -> new Type.Decimal(stored.getPrecision(), stored.getScale());
      case LIST -> new Type.ListOf(children.getFirst());
      case MAP -> new Type.MapOf(children.getFirst(), children.getLast());
      case STRUCT ->
          new Type.Struct(
              Streams.zip(stored.getFieldNames().stream(), children.stream(), Field::new).toList());
      default -> throw QueryException.unsupported("The ORC type " + stored);
    };
  }

  /** Whether the wanted type is the stored one, but for members that it leaves out. */
  static boolean isPartOf(Type wanted, Type stored) {
    if (wanted instanceof Type.Struct(List<Field> members) && stored instanceof Type.Struct all) {
      return members.stream()
          .allMatch(
              member -> {
                List<Field> namesakes =
                    all.fields().stream()
                        .filter(own -> own.name().equalsIgnoreCase(member.name()))
                        .toList();
                return namesakes.size() == 1
                    && namesakes.getFirst().name().equals(member.name())
                    && isPartOf(member.type(), namesakes.getFirst().type());
              });
    }
    if (wanted instanceof Type.Nested part && stored instanceof Type.Nested whole) {
      return part.hasShapeOf(whole)
          && isPartOf(part.children().getFirst(), whole.children().getFirst());
    }
    return wanted.equals(stored);
  }

  private static Type unlessForSpark(Type type, TypeDescription stored, boolean isForSpark) {
    if (isForSpark) {
      throw QueryException.unsupported("Reading the ORC type " + stored + " for Spark");
    }
    return type;
  }
}
