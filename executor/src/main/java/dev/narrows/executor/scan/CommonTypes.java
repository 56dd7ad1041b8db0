package dev.narrows.executor.scan;

import dev.narrows.executor.format.TypeWidener;
import dev.narrows.executor.type.Field;
import dev.narrows.executor.type.FieldMatching;
import dev.narrows.executor.type.PhysicalType;
import dev.narrows.executor.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds the values of two types. No value is ever rounded to fit it. */
final class CommonTypes {
  private static final List<Type> INTEGERS =
      List.of(Type.TINYINT, Type.SMALLINT, Type.INTEGER, Type.BIGINT);
  private static final List<Integer> INTEGER_DIGITS = List.of(3, 5, 10, 19);

  private CommonTypes() {}

  /** Where two types conflict the first one stays, so that all else in them can still be read. */
  static Type merge(Type first, Type second) {
    return merge(first, second, /* isText= */ false);
  }

  /** For files of text, in which any value can be read as a string. */
  static Type mergeInText(Type first, Type second) {
    return merge(first, second, /* isText= */ true);
  }

  private static Type merge(Type first, Type second, boolean isText) {
    if (first.equals(second)) {
      return first;
    }
    BinaryOperator<Type> inside = (one, other) -> mergeInside(one, other, isText);
    return switch (first) {
      case Type.ListOf(Type element) when second instanceof Type.ListOf other ->
          new Type.ListOf(inside.apply(element, other.element()));
      case Type.MapOf(Type key, Type value) when second instanceof Type.MapOf other ->
          new Type.MapOf(inside.apply(key, other.key()), inside.apply(value, other.value()));
      case Type.Struct(List<Field> fields) when second instanceof Type.Struct other ->
          new Type.Struct(merge(fields, other.fields(), inside));
      default -> Objects.requireNonNullElse(ofLeaves(first, second), isText ? Type.STRING : first);
    };
  }

  /** The first fields, and then those that only the second have. */
  static List<Field> merge(List<Field> first, List<Field> second) {
    return merge(first, second, CommonTypes::merge);
  }

  /** Likewise, with a choice of type for the fields that both have. */
  static List<Field> merge(List<Field> first, List<Field> second, BinaryOperator<Type> choice) {
    List<Field> merged = new ArrayList<>(first);
    int[] places = FieldMatching.match(second, first);
    for (int index = 0; index < places.length; index++) {
      Field field = second.get(index);
      if (places[index] < 0) {
        merged.add(field);
      } else {
        Field known = first.get(places[index]);
        merged.set(
            places[index], new Field(known.name(), choice.apply(known.type(), field.type())));
      }
    }
    return merged;
  }

  /**
   * Writers call the elements of empty lists integers, so in a conflict the other type is meant.
   */
  private static Type mergeInside(Type first, Type second, boolean isText) {
    if (first.equals(Type.INTEGER) && (isText || ofLeaves(first, second) == null)) {
      return second;
    }
    return isText && second.equals(Type.INTEGER) ? first : merge(first, second, isText);
  }

  private static @Nullable Type ofLeaves(Type first, Type second) {
    if (first.isInteger() && second.isInteger()) {
      return INTEGERS.indexOf(first) > INTEGERS.indexOf(second) ? first : second;
    }
    if (asDecimal(first) instanceof Type.Decimal left
        && asDecimal(second) instanceof Type.Decimal right) {
      int scale = Math.max(left.scale(), right.scale());
      int digits = Math.max(left.precision() - left.scale(), right.precision() - right.scale());
      // Past the limit, the reader fails on a value that does not fit.
      return new Type.Decimal(Math.min(digits + scale, Type.Decimal.MAX_PRECISION), scale);
    }
    // The reader fails on a bigint that no double equals.
    if (isBinaryNumber(first) && isBinaryNumber(second)) {
      return Type.DOUBLE;
    }
    if (first instanceof Type.Timestamp left && second instanceof Type.Timestamp right) {
      return new Type.Timestamp(
          Math.max(left.precision(), right.precision()), left.zoned() || right.zoned());
    }
    if (TypeWidener.widens(first, second)) {
      return second;
    }
    return TypeWidener.widens(second, first) ? first : null;
  }

  private static Type asDecimal(Type type) {
    return type.isInteger()
        ? new Type.Decimal(INTEGER_DIGITS.get(INTEGERS.indexOf(type)), 0)
        : type;
  }

  private static boolean isBinaryNumber(Type type) {
    return type.isInteger() || type.physical() == PhysicalType.DOUBLE;
  }
}
