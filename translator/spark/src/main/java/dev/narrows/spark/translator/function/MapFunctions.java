package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Lambda;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.version.Release;
import dev.narrows.spark.translator.version.SparkFlags;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.CreateMap;
import org.apache.spark.sql.catalyst.expressions.MapConcat;
import org.apache.spark.sql.catalyst.expressions.MapFromArrays;
import org.apache.spark.sql.catalyst.expressions.MapFromEntries;
import org.apache.spark.sql.catalyst.expressions.StringToMap;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;

/** The functions that make maps. */
final class MapFunctions {
  /** When Spark turns a key of -0.0 into 0.0. */
  enum ZeroKeys {
    ALWAYS,
    IF_REBUILT
  }

  private static final String RAW_KEYS = "spark.sql.legacy.disableMapKeyNormalization";

  private MapFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(CreateMap.class, MapFunctions::create)
        .add(StringToMap.class, MapFunctions::parse)
        .add(MapConcat.class, MapFunctions::concat)
        .add(
            MapFromEntries.class,
            (map, scope) -> build(scope.term(map.child()), map.dataType(), ZeroKeys.ALWAYS, scope))
        .add(
            MapFromArrays.class,
            (map, scope) ->
                build(
                    ArrayFunctions.zip("spark_zip_equal", scope.children(map), scope),
                    map.dataType(),
                    ZeroKeys.IF_REBUILT,
                    scope));
  }

  /** A map of a list of entries, whose equal keys meet spark.sql.mapKeyDedupPolicy. */
  static Term build(Term entries, DataType type, ZeroKeys zeros, Scope scope) {
    SQLConf settings = SQLConf.get();
    boolean hasFloatKeys = Casts.isFloat(((MapType) type).keyType());
    Release.SPARK_4_0.requireWhen(hasFloatKeys, "Making a map with float keys");
    Unsupported.when(
        hasFloatKeys && SparkFlags.isOn(RAW_KEYS), "A map with float keys under " + RAW_KEYS);
    boolean lastWins =
        settings.getConf(SQLConf.MAP_KEY_DEDUP_POLICY()).toString().equalsIgnoreCase("LAST_WIN");
    return scope
        .call(Extension.SPARK_NESTED, "spark_map")
        .enumeration(lastWins ? "LAST" : "ERROR")
        .enumeration(zeros.name())
        .of(entries)
        .returning(type);
  }

  private static Term create(CreateMap map, Scope scope) {
    List<Term> parts = scope.children(map);
    List<Term> entries = new ArrayList<>();
    for (int index = 0; index < parts.size(); index += 2) {
      entries.add(Nested.struct(parts.subList(index, index + 2)));
    }
    return build(
        Nested.list(entries, entryOf(map.dataType())), map.dataType(), ZeroKeys.ALWAYS, scope);
  }

  private static Term concat(MapConcat concat, Scope scope) {
    List<Term> lists =
        scope.children(concat).stream().map(map -> Nested.entries(map, scope)).toList();
    DataType entries = DataTypes.createArrayType(entryOf(concat.dataType()));
    return build(
        ArrayFunctions.concat(lists, entries, scope), concat.dataType(), ZeroKeys.ALWAYS, scope);
  }

  /** Every text has at least one pair, so a NULL delimiter of either kind gives NULL. */
  private static Term parse(StringToMap parse, Scope scope) {
    Term pairs = RegexFunctions.split(scope.term(parse.text()), parse.pairDelim(), -1, scope);
    Term toEntry =
        Lambda.of(
            DataTypes.StringType,
            (pair, inner) ->
                entry(RegexFunctions.split(pair, parse.keyValueDelim(), 2, inner), inner),
            scope);
    return build(Nested.transform(pairs, toEntry, scope), parse.dataType(), ZeroKeys.ALWAYS, scope);
  }

  private static Term entry(Term keyAndValue, Scope scope) {
    Term key = Nested.element(keyAndValue, Literals.of(1L), scope);
    Term value = Nested.element(keyAndValue, Literals.of(2L), scope);
    return Terms.unless(scope.test("is_null", keyAndValue), Nested.struct(List.of(key, value)));
  }

  private static DataType entryOf(DataType map) {
    return Nested.structType(Types.members(map));
  }
}
