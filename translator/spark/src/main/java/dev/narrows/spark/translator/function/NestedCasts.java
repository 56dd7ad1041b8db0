package dev.narrows.spark.translator.function;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Casts from an array, a map or a struct: member by member, with Spark's cast for each. */
final class NestedCasts {
  private NestedCasts() {}

  static Term cast(Term value, DataType to, CastRules rules, Scope scope) {
    if (to instanceof StringType) {
      return toText(value, rules, scope).as(to);
    }
    List<DataType> targets = Types.members(to);
    if (!value.type().getClass().equals(to.getClass())
        || Types.members(value.type()).size() != targets.size()) {
      throw Casts.unsupported(value.type(), to);
    }
    if (DataType.equalsStructurally(value.type(), to, true)) {
      return value.as(to);
    }
    return Nested.mapMembers(
            value,
            (member, index) -> {
              Term cast = Casts.cast(member, targets.get(index), rules, scope);
              Unsupported.when(
                  rules.mode() == Mode.TRY
                      && !allowsNull(to, index)
                      && !Cast.canUpCast(member.type(), cast.type()),
                  "A try_cast to a member that can't be NULL");
              return cast;
            },
            scope)
        .as(to);
  }

  private static boolean allowsNull(DataType type, int member) {
    if (type instanceof MapType map) {
      return member == 1 && map.valueContainsNull();
    }
    return type instanceof ArrayType array
        ? array.containsNull()
        : ((StructType) type).fields()[member].nullable();
  }

  private static Term toText(Term value, CastRules rules, Scope scope) {
    Unsupported.when(
        !rules.pretty()
            && (Boolean) SQLConf.get().getConf(SQLConf.LEGACY_COMPLEX_TYPES_TO_STRING()),
        "A cast to a string under spark.sql.legacy.castComplexTypesToString.enabled");
    if (value.type() instanceof ArrayType) {
      Term texts = Nested.map(value, element -> textOf(element, rules, scope), scope);
      return enclose("[", joined(texts, scope), "]", scope);
    }
    if (value.type() instanceof MapType) {
      Term texts =
          Nested.map(
              Nested.entries(value, scope), entry -> fieldsOf(entry, " -> ", rules, scope), scope);
      return enclose("{", joined(texts, scope), "}", scope);
    }
    Term text = enclose("{", fieldsOf(value, ", ", rules, scope), "}", scope);
    return Terms.unless(scope.test("is_null", value), text);
  }

  private static Term fieldsOf(Term struct, String separator, CastRules rules, Scope scope) {
    List<Term> parts = new ArrayList<>();
    for (Term field : Nested.fields(struct)) {
      if (!parts.isEmpty()) {
        parts.add(Literals.of(separator));
      }
      parts.add(textOf(field, rules, scope));
    }
    return parts.size() == 1 ? parts.get(0) : concat(parts, scope);
  }

  private static Term textOf(Term member, CastRules rules, Scope scope) {
    return scope.coalesce(
        Casts.cast(member, DataTypes.StringType, rules, scope),
        Literals.of(rules.pretty() ? "NULL" : "null"));
  }

  private static Term joined(Term texts, Scope scope) {
    return scope
        .call(Extension.NARROWS, "list_join")
        .of(texts, Literals.of(", "))
        .returning(DataTypes.StringType);
  }

  private static Term enclose(String open, Term text, String close, Scope scope) {
    return concat(List.of(Literals.of(open), text, Literals.of(close)), scope);
  }

  private static Term concat(List<Term> parts, Scope scope) {
    return scope.call(Extension.STRING, "concat").of(parts).returning(DataTypes.StringType);
  }
}
