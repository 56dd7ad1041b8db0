package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import dev.narrows.extensions.proto.Unnest;
import dev.narrows.spark.translator.expression.OrderKeys;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import io.substrait.proto.ExtensionSingleRel;
import io.substrait.proto.FilterRel;
import io.substrait.proto.ProjectRel;
import io.substrait.proto.Rel;
import io.substrait.proto.SortField;
import io.substrait.proto.SortField.SortDirection;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.NullsFirst$;
import org.apache.spark.sql.catalyst.expressions.SortOrder;

/** The plain relations from which steps are made. */
public final class Rels {
  private Rels() {}

  /** Outputs the terms, and none of the input's fields, of which there are so many. */
  public static Rel project(Rel input, int inputWidth, List<Term> terms) {
    ProjectRel.Builder project =
        ProjectRel.newBuilder().setInput(input).addAllExpressions(Terms.protos(terms));
    project
        .getCommonBuilder()
        .getEmitBuilder()
        .addAllOutputMapping(
            IntStream.range(inputWidth, inputWidth + terms.size()).boxed().toList());
    return Rel.newBuilder().setProject(project).build();
  }

  /** All fields of an input that has these columns. */
  public static List<Term> fields(List<Attribute> columns) {
    return IntStream.range(0, columns.size())
        .mapToObj(index -> Terms.field(index, columns.get(index).dataType()))
        .toList();
  }

  /** Outputs the input's fields, and then the terms. */
  public static Rel extend(Rel input, List<Term> terms) {
    ProjectRel.Builder project =
        ProjectRel.newBuilder().setInput(input).addAllExpressions(Terms.protos(terms));
    return terms.isEmpty() ? input : Rel.newBuilder().setProject(project).build();
  }

  public static Rel filter(Rel input, Term condition) {
    return Rel.newBuilder()
        .setFilter(FilterRel.newBuilder().setInput(input).setCondition(condition.proto()))
        .build();
  }

  /** Outputs the input's fields, and then a column for each call of a generator of the engine's. */
  public static Rel unnest(Rel input, List<Term> calls) {
    ExtensionSingleRel.Builder unnest =
        ExtensionSingleRel.newBuilder().setDetail(Any.pack(Unnest.getDefaultInstance()));
    unnest
        .getInputBuilder()
        .getProjectBuilder()
        .setInput(input)
        .addAllExpressions(Terms.protos(calls));
    return Rel.newBuilder().setExtensionSingle(unnest).build();
  }

  public static List<SortField> sortFields(List<SortOrder> order, Scope scope) {
    return order.stream().map(key -> sortField(key, scope)).toList();
  }

  private static SortField sortField(SortOrder key, Scope scope) {
    return SortField.newBuilder()
        .setExpr(OrderKeys.of(scope.term(key.child()), scope).proto())
        .setDirection(direction(key))
        .build();
  }

  public static SortDirection direction(SortOrder key) {
    boolean nullsFirst = key.nullOrdering().equals(NullsFirst$.MODULE$);
    SortDirection ascending =
        nullsFirst
            ? SortDirection.SORT_DIRECTION_ASC_NULLS_FIRST
            : SortDirection.SORT_DIRECTION_ASC_NULLS_LAST;
    SortDirection descending =
        nullsFirst
            ? SortDirection.SORT_DIRECTION_DESC_NULLS_FIRST
            : SortDirection.SORT_DIRECTION_DESC_NULLS_LAST;
    return key.isAscending() ? ascending : descending;
  }
}
