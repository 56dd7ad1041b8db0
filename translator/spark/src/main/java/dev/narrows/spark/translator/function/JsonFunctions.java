package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.GetJsonObject;
import org.apache.spark.sql.catalyst.expressions.JsonObjectKeys;
import org.apache.spark.sql.catalyst.expressions.JsonToStructs;
import org.apache.spark.sql.catalyst.expressions.LengthOfJsonArray;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.catalyst.expressions.json.JsonExpressionUtils;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;

/** The functions that read JSON. */
final class JsonFunctions {
  private JsonFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(GetJsonObject.class, JsonFunctions::follow)
        .addStatic(
            JsonExpressionUtils.class,
            "lengthOfJsonArray",
            TextFunctions.own("spark_json_array_length"))
        .addStatic(
            JsonExpressionUtils.class,
            "jsonObjectKeys",
            TextFunctions.own("spark_json_object_keys"))
        .add(JsonToStructs.class, JsonFunctions::parse)
        .addEvaluator(StructsToJsonEvaluator.class, JsonText::translate);
    // Later versions than 3.5 replace these with the calls above.
    table
        .add(LengthOfJsonArray.class, TextFunctions.own("spark_json_array_length"))
        .add(JsonObjectKeys.class, TextFunctions.own("spark_json_object_keys"))
        .add(StructsToJson.class, JsonText::translate);
  }

  /** A call that may write a float. */
  static Call call(String name, Scope scope) {
    return Casts.withFloatDigits(scope.call(Extension.SPARK_TEXT, name));
  }

  private static Term follow(GetJsonObject get, Scope scope) {
    Release.SPARK_4_0.requireWhen(
        TextConstants.string(get.path()).orElse("?").contains("?"),
        "A JSON path that varies or has a question mark");
    return call("spark_get_json_object", scope).like(get);
  }

  private static Term parse(JsonToStructs parse, Scope scope) {
    Unsupported.when(!parse.options().isEmpty(), "The function from_json with options");
    Unsupported.when(
        !SQLConf.get().jsonEnablePartialResults(),
        "The function from_json without partial results");
    List<String> names = new ArrayList<>();
    addNames(parse.dataType(), names);
    Unsupported.when(
        names.contains(SQLConf.get().columnNameOfCorruptRecord()), "A column for corrupt JSON");
    return call("spark_from_json", scope)
        .of(parse.child())
        .of(
            Literals.of(
                new GenericArrayData(names.stream().map(UTF8String::fromString).toArray()),
                DataTypes.createArrayType(DataTypes.StringType)))
        .returning(parse.dataType());
  }

  /** Refuses the types that can't be read. */
  private static void addNames(DataType type, List<String> names) {
    if (type instanceof StructType struct) {
      Unsupported.when(
          Stream.of(struct.fieldNames()).distinct().count() < struct.size(),
          "JSON fields of equal names");
      for (StructField field : struct.fields()) {
        requireNoDefault(field);
        names.add(field.name());
        addNames(field.dataType(), names);
      }
    } else if (type instanceof ArrayType || type instanceof MapType) {
      Types.members(type).forEach(member -> addNames(member, names));
    } else {
      Unsupported.when(
          !(type instanceof StringType
              || type instanceof BooleanType
              || type instanceof NumericType),
          "Reading JSON as " + type.typeName());
    }
  }

  static void requireNoDefault(StructField field) {
    Unsupported.when(field.getExistenceDefaultValue().isDefined(), "A JSON field with a default");
  }
}
