package dev.narrows.spark.translator.expression;

import io.substrait.proto.Expression;
import io.substrait.proto.Expression.Cast.FailureBehavior;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The expressions that Substrait has built in, and so need no declaration. */
public final class Terms {
  private Terms() {}

  /** A field of the input. */
  public static Term field(int index, DataType type) {
    Expression.Builder reference = Expression.newBuilder();
    reference.getSelectionBuilder().getRootReferenceBuilder();
    reference
        .getSelectionBuilder()
        .getDirectReferenceBuilder()
        .getStructFieldBuilder()
        .setField(index);
    return new Term(reference.build(), type);
  }

  /** A field of a struct, which is NULL where the struct is. */
  public static Term member(Term struct, int index) {
    DataType type = Types.members(struct.type()).get(index);
    Expression.Literal constant = struct.proto().getLiteral();
    if (constant.hasNull()) {
      return Literals.of(null, type);
    }
    if (constant.hasStruct()) {
      return new Term(
          Expression.newBuilder().setLiteral(constant.getStruct().getFields(index)).build(), type);
    }
    Expression.Builder reference = Expression.newBuilder();
    reference
        .getSelectionBuilder()
        .setExpression(struct.proto())
        .getDirectReferenceBuilder()
        .getStructFieldBuilder()
        .setField(index);
    return new Term(reference.build(), type);
  }

  public static Term struct(List<Term> fields, DataType type) {
    Expression.Builder struct = Expression.newBuilder();
    struct.getNestedBuilder().getStructBuilder().addAllFields(protos(fields));
    return new Term(struct.build(), type);
  }

  /** A list of at least one element. */
  public static Term list(List<Term> elements, DataType type) {
    Expression.Builder list = Expression.newBuilder();
    list.getNestedBuilder().getListBuilder().addAllValues(protos(elements));
    return new Term(list.build(), type);
  }

  /** The standard's cast, which is not Spark's. It fails on a value that it cannot convert. */
  public static Term cast(Term value, DataType type) {
    return cast(value, type, FailureBehavior.FAILURE_BEHAVIOR_THROW_EXCEPTION);
  }

  /** The same, but with NULL in place of a failure. */
  public static Term castOrNull(Term value, DataType type) {
    return cast(value, type, FailureBehavior.FAILURE_BEHAVIOR_RETURN_NULL);
  }

  /** Each result is computed only for the rows that choose it. */
  public static Term choose(Term condition, Term then, Term otherwise) {
    return choose(List.of(condition), List.of(then), otherwise);
  }

  public static Term choose(List<Term> conditions, List<Term> results, Term otherwise) {
    Expression.IfThen.Builder choice = Expression.IfThen.newBuilder().setElse(otherwise.proto());
    for (int index = 0; index < conditions.size(); index++) {
      choice
          .addIfsBuilder()
          .setIf(conditions.get(index).proto())
          .setThen(results.get(index).proto());
    }
    return new Term(Expression.newBuilder().setIfThen(choice).build(), otherwise.type());
  }

  /** NULL where the condition holds, and the value elsewhere. */
  public static Term unless(Term condition, Term value) {
    return choose(condition, Literals.nullOf(value.type()), value);
  }

  public static Term in(Term value, List<Term> options) {
    Expression.Builder test = Expression.newBuilder();
    test.getSingularOrListBuilder().setValue(value.proto()).addAllOptions(protos(options));
    return new Term(test.build(), DataTypes.BooleanType);
  }

  public static List<Expression> protos(List<Term> terms) {
    return terms.stream().map(Term::proto).toList();
  }

  private static Term cast(Term value, DataType type, FailureBehavior onFailure) {
    io.substrait.proto.Type target = Types.toProto(type);
    if (target.equals(Types.toProto(value.type()))) {
      return value.as(type);
    }
    Expression.Builder cast = Expression.newBuilder();
    cast.getCastBuilder().setInput(value.proto()).setType(target).setFailureBehavior(onFailure);
    return new Term(cast.build(), type);
  }
}
