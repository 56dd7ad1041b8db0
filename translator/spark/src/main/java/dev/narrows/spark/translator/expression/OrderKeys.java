package dev.narrows.spark.translator.expression;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * Inside an array or a struct Spark puts NULL first, and the engine puts it last. In a key, each
 * member that may be NULL is paired with a flag that comes before it and is false for NULL.
 */
public final class OrderKeys {
  private OrderKeys() {}

  /** What the engine orders as Spark orders the value. It is NULL where the value is. */
  public static Term of(Term value, Scope scope) {
    DataType type = value.type();
    if (!mayHoldNull(type)) {
      return value;
    }
    return Nested.mapMembers(
        value,
        (member, index) ->
            isNullable(type, index)
                ? Nested.struct(List.of(scope.test("is_not_null", member), of(member, scope)))
                : of(member, scope),
        scope);
  }

  /** Keys of one type, for values whose types may differ in where they allow NULL. */
  public static List<Term> ofAll(List<Term> values, Scope scope) {
    DataType first = values.get(0).type();
    DataType type =
        values.stream().allMatch(value -> value.type().equals(first)) ? first : first.asNullable();
    return values.stream().map(value -> of(value.as(type), scope)).toList();
  }

  /** The value of the type that a key was made of. */
  public static Term valueOf(Term key, DataType type, Scope scope) {
    if (!mayHoldNull(type)) {
      return key.as(type);
    }
    List<DataType> members = Types.members(type);
    return Nested.mapMembers(
            key,
            (member, index) ->
                valueOf(
                    isNullable(type, index) ? Terms.member(member, 1) : member,
                    members.get(index),
                    scope),
            scope)
        .as(type);
  }

  public static boolean mayHoldNull(DataType type) {
    List<DataType> members = Types.members(type);
    return IntStream.range(0, members.size())
        .anyMatch(index -> isNullable(type, index) || mayHoldNull(members.get(index)));
  }

  private static boolean isNullable(DataType type, int member) {
    return (type instanceof ArrayType array && array.containsNull())
        || (type instanceof StructType struct && struct.fields()[member].nullable());
  }
}
