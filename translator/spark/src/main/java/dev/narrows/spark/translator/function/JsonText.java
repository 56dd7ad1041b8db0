package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Call;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.SparkFlags;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StructsToJson;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import scala.Tuple2;

/** The function to_json, put together from the texts of a value's members. */
final class JsonText {
  private static final String IGNORE_NULL_FIELDS = "ignoreNullFields";
  private static final String TIME_PATTERN = "yyyy-MM-dd'T'HH:mm:ss.SSS";

  private static final String SECOND_OFFSETS = "spark.sql.files.supportSecondOffsetFormat";

  private final boolean ignoresNulls;
  private final ZoneId zone;
  private final Scope scope;

  private JsonText(boolean ignoresNulls, ZoneId zone, Scope scope) {
    this.ignoresNulls = ignoresNulls;
    this.zone = zone;
    this.scope = scope;
  }

  static Term translate(Invoke call, Scope scope) {
    StructsToJsonEvaluator evaluator =
        (StructsToJsonEvaluator) ((Literal) call.targetObject()).value();
    // Spark's optimizer may have renamed the fields since the call was made.
    Term value = scope.term(call.arguments().head()).as(evaluator.inputSchema());
    return translate(value, Scala.list(evaluator.options()), evaluator.timeZoneId().get(), scope);
  }

  /** Spark 3.5 keeps the call as it was written. */
  static Term translate(StructsToJson call, Scope scope) {
    Term value = scope.term(call.child());
    return translate(value, Scala.list(call.options()), call.timeZoneId().get(), scope);
  }

  private static Term translate(
      Term value, List<Tuple2<String, String>> options, String zone, Scope scope) {
    boolean ignoresNulls = SQLConf.get().jsonGeneratorIgnoreNullFields();
    for (Tuple2<String, String> option : options) {
      Unsupported.when(
          !option._1().equalsIgnoreCase(IGNORE_NULL_FIELDS)
              || !option._2().matches("(?i)true|false"),
          "An option of to_json other than " + IGNORE_NULL_FIELDS);
      ignoresNulls = Boolean.parseBoolean(option._2());
    }
    return new JsonText(ignoresNulls, DateTimeUtils.getZoneId(zone), scope).of(value);
  }

  /** NULL where the value is. */
  private Term of(Term value) {
    DataType type = value.type();
    if (type instanceof StructType struct) {
      return ofStruct(value, struct);
    }
    if (type instanceof ArrayType) {
      return enclose("[", join(Nested.map(value, this::orNull, scope)), "]");
    }
    if (type instanceof MapType) {
      return enclose(
          "{", join(Nested.map(Nested.entries(value, scope), this::ofEntry, scope)), "}");
    }
    if (type instanceof StringType) {
      return quote(value);
    }
    if (Casts.isFloat(type)) {
      return JsonFunctions.call("spark_json_float", scope)
          .of(value)
          .returning(DataTypes.StringType);
    }
    if (type instanceof DecimalType) {
      return scope
          .call(Extension.SPARK_NUMBER, "spark_cast")
          .of(value)
          .returning(DataTypes.StringType);
    }
    if (type instanceof IntegralType || type instanceof BooleanType || type instanceof NullType) {
      return Terms.cast(value, DataTypes.StringType);
    }
    return enclose("\"", textOf(value), "\"");
  }

  private Term textOf(Term value) {
    DataType type = value.type();
    if (type instanceof BinaryType) {
      return scope
          .call(Extension.SPARK_TEXT, "spark_base64")
          .of(value, Literals.of(false))
          .returning(DataTypes.StringType);
    }
    Unsupported.when(
        SQLConf.get().legacyTimeParserPolicy().toString().equals("LEGACY"),
        "Writing this type as JSON under the legacy parser policy");
    if (type instanceof DateType) {
      return PatternFunctions.dateText(value, DataTypes.StringType, scope);
    }
    if (type instanceof TimestampType) {
      String offset = SparkFlags.isOn(SECOND_OFFSETS) ? "XXXXX" : "XXX";
      return PatternFunctions.write(
          value,
          Literals.of(TIME_PATTERN + offset),
          TimeZones.of(zone),
          DataTypes.StringType,
          scope);
    }
    Unsupported.when(!(type instanceof TimestampNTZType), "Writing an interval as JSON");
    return PatternFunctions.write(
        value, Literals.of(TIME_PATTERN), TimeZones.utc(), DataTypes.StringType, scope);
  }

  private Term ofStruct(Term value, StructType type) {
    Call members = scope.call(Extension.STRING, "concat_ws").of(Literals.of(","));
    List<Term> fields = fieldsOf(value);
    for (int index = 0; index < fields.size(); index++) {
      StructField field = type.fields()[index];
      JsonFunctions.requireNoDefault(field);
      Term text = ignoresNulls ? of(fields.get(index)) : orNull(fields.get(index));
      members.of(member(Literals.of(field.name()), text));
    }
    Term object = enclose("{", members.returning(DataTypes.StringType), "}");
    return isMadeHere(value)
        ? object
        : Terms.choose(scope.test("is_null", value), Literals.nullOf(DataTypes.StringType), object);
  }

  /**
   * The usual argument is struct(...), which need not be made, let alone repeated for each field.
   */
  private static List<Term> fieldsOf(Term struct) {
    if (!isMadeHere(struct)) {
      return Nested.fields(struct);
    }
    List<DataType> types = Types.members(struct.type());
    return IntStream.range(0, types.size())
        .mapToObj(
            index ->
                new Term(struct.proto().getNested().getStruct().getFields(index), types.get(index)))
        .toList();
  }

  private static boolean isMadeHere(Term struct) {
    return struct.proto().getNested().hasStruct();
  }

  /** Spark writes a key as the value that it holds, which for a date is a number of days. */
  private Term ofEntry(Term entry) {
    Term key = Terms.member(entry, 0);
    Unsupported.when(
        !(key.type() instanceof StringType || key.type() instanceof IntegralType),
        "A key in JSON that is neither a string nor an integer");
    return member(Terms.cast(key, DataTypes.StringType), orNull(Terms.member(entry, 1)));
  }

  private Term member(Term name, Term text) {
    return TextFunctions.concat(List.of(quote(name), Literals.of(":"), text), scope);
  }

  private Term orNull(Term value) {
    return scope.coalesce(of(value), Literals.of("null"));
  }

  private Term quote(Term text) {
    return scope
        .call(Extension.SPARK_TEXT, "spark_json_quote")
        .of(text)
        .returning(DataTypes.StringType);
  }

  private Term join(Term texts) {
    return scope
        .call(Extension.NARROWS, "list_join")
        .of(texts, Literals.of(","))
        .returning(DataTypes.StringType);
  }

  private Term enclose(String opening, Term text, String closing) {
    return TextFunctions.concat(List.of(Literals.of(opening), text, Literals.of(closing)), scope);
  }
}
