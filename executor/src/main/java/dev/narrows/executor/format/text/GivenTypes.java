package dev.narrows.executor.format.text;

import dev.narrows.executor.plan.FileOptions;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The options that give columns their types, in place of those that their values suggest. */
public final class GivenTypes {
  public static final String TYPES = "types";

  private static final Pattern NAME =
      Pattern.compile("([a-z_0-9 ]+?) *(?:\\( *(\\d{1,2}) *(?:, *(\\d{1,2}) *)?\\))?");

  private GivenTypes() {}

  /** The entries of a group of options, such as {@link #TYPES}. */
  public static List<Field> of(FileOptions options, String group) {
    return options.group(group).stream()
        .map(
            column -> {
              Type type = parse(column.value().strip().toLowerCase(Locale.ROOT));
              if (type == null) {
                throw options.invalidValue(
                    group + "." + column.name(),
                    "varchar, boolean, an integer type, real, double, decimal(p,s), date, time,"
                        + " timestamp or timestamptz");
              }
              return new Field(column.name(), type);
            })
        .toList();
  }

  /** The fields with the types that the option gives some of them. */
  public static List<Field> applied(List<Field> fields, List<Field> given) {
    List<Field> typed = new ArrayList<>(fields);
    int[] places = FieldMatching.match(given, fields);
    for (int index = 0; index < places.length; index++) {
      if (places[index] >= 0) {
        Field own = fields.get(places[index]);
        typed.set(places[index], new Field(own.name(), given.get(index).type()));
      }
    }
    return typed;
  }

  private static @Nullable Type parse(String text) {
    Matcher name = NAME.matcher(text);
    if (!name.matches()) {
      return null;
    }
    int precision = name.group(2) == null ? -1 : Integer.parseInt(name.group(2));
    int scale = name.group(3) == null ? 0 : Integer.parseInt(name.group(3));
    int digits = precision < 0 ? 6 : precision;
    return switch (name.group(1)) {
      case "varchar", "text", "string" -> Type.STRING;
      case "boolean", "bool" -> Type.BOOLEAN;
      case "tinyint" -> Type.TINYINT;
      case "smallint" -> Type.SMALLINT;
      case "integer", "int" -> Type.INTEGER;
      case "bigint" -> Type.BIGINT;
      case "real" -> Type.REAL;
      case "double", "double precision" -> Type.DOUBLE;
      case "decimal", "numeric" ->
          precision >= Math.max(1, scale) && precision <= Type.Decimal.MAX_PRECISION
              ? new Type.Decimal(precision, scale)
              : null;
      case "date" -> Type.DATE;
      case "time" -> digits <= 9 ? new Type.Time(digits) : null;
      case "timestamp" -> digits <= 9 ? new Type.Timestamp(digits, false) : null;
      case "timestamptz" -> digits <= 9 ? new Type.Timestamp(digits, true) : null;
      default -> null;
    };
  }
}
