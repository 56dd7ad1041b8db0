package dev.narrows.spark.translator.expression;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The engine's own ways to build and take apart lists, maps and structs. */
public final class Nested {
  private Nested() {}

  public static DataType elementType(Term list) {
    return ((ArrayType) list.type()).elementType();
  }

  /** The type of a struct that never reaches Spark. */
  public static StructType structType(List<DataType> fields) {
    return new StructType(
        IntStream.range(0, fields.size())
            .mapToObj(index -> DataTypes.createStructField("f" + index, fields.get(index), true))
            .toArray(StructField[]::new));
  }

  public static Term struct(List<Term> fields) {
    return Terms.struct(fields, structType(fields.stream().map(Term::type).toList()));
  }

  public static List<Term> fields(Term struct) {
    return IntStream.range(0, Types.members(struct.type()).size())
        .mapToObj(index -> Terms.member(struct, index))
        .toList();
  }

  public static Term list(List<Term> elements, DataType elementType) {
    DataType type = DataTypes.createArrayType(elementType);
    if (!elements.isEmpty()) {
      return Terms.list(elements, type);
    }
    io.substrait.proto.Expression.Builder empty = io.substrait.proto.Expression.newBuilder();
    empty.getLiteralBuilder().setEmptyList(Types.toProto(type).getList());
    return new Term(empty.build(), type);
  }

  /**
   * A value of the same shape with other members. The function is given each member with its place
   * in {@link Types#members}, and may read nothing else: see {@link Lambda}.
   */
  public static Term mapMembers(Term value, BiFunction<Term, Integer, Term> member, Scope scope) {
    if (value.type() instanceof ArrayType) {
      return map(value, element -> member.apply(element, 0), scope);
    }
    if (value.type() instanceof MapType) {
      Term entries = map(entries(value, scope), entry -> mapFields(entry, member), scope);
      List<DataType> parts = Types.members(elementType(entries));
      return fromEntries(entries, DataTypes.createMapType(parts.get(0), parts.get(1)), scope);
    }
    return Terms.unless(scope.test("is_null", value), mapFields(value, member));
  }

  /** The number of elements or entries, as a long. */
  public static Term size(Term collection, Scope scope) {
    return scope.call(Extension.LIST, "cardinality").of(collection).returning(DataTypes.LongType);
  }

  /** The position counts from 1, or from the end if negative. Outside the list it gives NULL. */
  public static Term element(Term list, Term position, Scope scope) {
    return scope
        .call(Extension.NARROWS, "element_at")
        .of(list, position)
        .returning(elementType(list));
  }

  /** The body may read nothing but the element: see {@link Lambda}. */
  public static Term map(Term list, UnaryOperator<Term> body, Scope scope) {
    return transform(list, Lambda.of(elementType(list), body), scope);
  }

  public static Term transform(Term list, Term lambda, Scope scope) {
    return scope
        .call(Extension.LIST, "transform")
        .of(list, lambda)
        .returning(DataTypes.createArrayType(lambda.type()));
  }

  public static Term keys(Term map, Scope scope) {
    return partOf(map, "map_keys", ((MapType) map.type()).keyType(), scope);
  }

  public static Term values(Term map, Scope scope) {
    return partOf(map, "map_values", ((MapType) map.type()).valueType(), scope);
  }

  public static Term entries(Term map, Scope scope) {
    return partOf(map, "map_entries", structType(Types.members(map.type())), scope);
  }

  /** It fails on a NULL key, and does not look for keys that are equal. */
  public static Term fromEntries(Term entries, DataType type, Scope scope) {
    return scope.call(Extension.NARROWS, "map_from_entries").of(entries).returning(type);
  }

  private static Term mapFields(Term struct, BiFunction<Term, Integer, Term> member) {
    List<Term> fields = fields(struct);
    return struct(
        IntStream.range(0, fields.size())
            .mapToObj(index -> member.apply(fields.get(index), index))
            .toList());
  }

  private static Term partOf(Term map, String function, DataType part, Scope scope) {
    return scope
        .call(Extension.NARROWS, function)
        .of(map)
        .returning(DataTypes.createArrayType(part));
  }
}
