package dev.narrows.spark.translator.expression;

import java.util.List;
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

  /** A struct of the fields, which is NULL where the model is. */
  public static Term structLike(Term model, List<Term> fields, Scope scope) {
    Term struct = struct(fields);
    return Terms.choose(scope.test("is_null", model), Literals.nullOf(struct.type()), struct);
  }

  public static Term list(List<Term> elements, DataType elementType) {
    DataType type = DataTypes.createArrayType(elementType);
    io.substrait.proto.Expression.Builder list = io.substrait.proto.Expression.newBuilder();
    if (elements.isEmpty()) {
      list.getLiteralBuilder().setEmptyList(Types.toProto(type).getList());
    } else {
      list.getNestedBuilder().getListBuilder().addAllValues(Terms.protos(elements));
    }
    return new Term(list.build(), type);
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

  private static Term partOf(Term map, String function, DataType part, Scope scope) {
    return scope
        .call(Extension.NARROWS, function)
        .of(map)
        .returning(DataTypes.createArrayType(part));
  }
}
