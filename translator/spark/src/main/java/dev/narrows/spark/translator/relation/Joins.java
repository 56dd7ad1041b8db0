package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.PlanScope;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.JoinRel;
import io.substrait.proto.JoinRel.JoinType;
import io.substrait.proto.Rel;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.Cross$;
import org.apache.spark.sql.catalyst.plans.ExistenceJoin;
import org.apache.spark.sql.catalyst.plans.FullOuter$;
import org.apache.spark.sql.catalyst.plans.Inner$;
import org.apache.spark.sql.catalyst.plans.LeftAnti$;
import org.apache.spark.sql.catalyst.plans.LeftOuter$;
import org.apache.spark.sql.catalyst.plans.LeftSemi$;
import org.apache.spark.sql.catalyst.plans.LeftSingle$;
import org.apache.spark.sql.catalyst.plans.RightOuter$;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.joins.BaseJoinExec;
import org.apache.spark.sql.execution.joins.BroadcastHashJoinExec;
import org.apache.spark.sql.types.DataTypes;
import scala.Option;

/** Joins of every type. The engine chooses their order and their build sides. */
public final class Joins {
  private static final Map<Object, JoinType> TYPES =
      Map.of(
          Inner$.MODULE$, JoinType.JOIN_TYPE_INNER,
          Cross$.MODULE$, JoinType.JOIN_TYPE_INNER,
          LeftOuter$.MODULE$, JoinType.JOIN_TYPE_LEFT,
          RightOuter$.MODULE$, JoinType.JOIN_TYPE_RIGHT,
          FullOuter$.MODULE$, JoinType.JOIN_TYPE_OUTER,
          LeftSemi$.MODULE$, JoinType.JOIN_TYPE_LEFT_SEMI,
          LeftAnti$.MODULE$, JoinType.JOIN_TYPE_LEFT_ANTI,
          LeftSingle$.MODULE$, JoinType.JOIN_TYPE_LEFT_SINGLE);

  private Joins() {}

  public static Step of(Join join, PlanScope plan) {
    return of(
        join.joinType(),
        Scala.list(join.left().output()),
        Scala.list(join.right().output()),
        conjunctsOf(join.condition()),
        plan);
  }

  /** Whichever way Spark would run it, a join of two sides that are wholly there. */
  public static Step of(BaseJoinExec join, PlanScope plan) {
    boolean isNullAware = join instanceof BroadcastHashJoinExec hash && hash.isNullAwareAntiJoin();
    List<Expression> conjuncts = new ArrayList<>();
    for (int key = 0; key < join.leftKeys().size(); key++) {
      Expression equal = new EqualTo(join.leftKeys().apply(key), join.rightKeys().apply(key));
      conjuncts.add(isNullAware ? new Or(equal, new IsNull(equal)) : equal);
    }
    conjuncts.addAll(conjunctsOf(join.condition()));
    List<SparkPlan> sides = Scala.list(((SparkPlan) join).children());
    return of(
        join.joinType(),
        Scala.list(sides.get(0).output()),
        Scala.list(sides.get(1).output()),
        conjuncts,
        plan);
  }

  private static List<Expression> conjunctsOf(Option<Expression> condition) {
    return Scala.optional(condition).map(Conjuncts::of).orElse(List.of());
  }

  private static Step of(
      org.apache.spark.sql.catalyst.plans.JoinType kind,
      List<Attribute> left,
      List<Attribute> right,
      List<Expression> conjuncts,
      PlanScope plan) {
    Scope scope = plan.over(Stream.concat(left.stream(), right.stream()).toList());
    Term mark = Terms.field(left.size(), DataTypes.BooleanType);

    if (kind instanceof ExistenceJoin) {
      Term condition = markCondition(conjuncts, scope);
      List<Term> output = new ArrayList<>(Rels.fields(left));
      output.add(scope.test("is_not_false", mark));
      return inputs ->
          Rels.project(
              join(JoinType.JOIN_TYPE_LEFT_MARK, inputs, condition), left.size() + 1, output);
    }
    JoinType type = TYPES.get(kind);
    if (type == null) {
      throw Unsupported.of("A " + kind.sql() + " join");
    }
    if (type == JoinType.JOIN_TYPE_LEFT_ANTI
        && conjuncts.stream().anyMatch(conjunct -> nullAware(conjunct).isPresent())) {
      Term condition = markCondition(conjuncts, scope);
      Term unmatched = scope.not(mark);
      return inputs ->
          Rels.project(
              Rels.filter(join(JoinType.JOIN_TYPE_LEFT_MARK, inputs, condition), unmatched),
              left.size() + 1,
              Rels.fields(left));
    }
    Term condition = scope.and(scope.terms(conjuncts));
    return inputs -> join(type, inputs, condition);
  }

  /** A mark is false exactly where no pair satisfies the conjuncts. Unlike them, this has keys. */
  private static Term markCondition(List<Expression> conjuncts, Scope scope) {
    return scope.and(
        conjuncts.stream()
            .map(
                conjunct ->
                    nullAware(conjunct)
                        .map(scope::term)
                        .orElseGet(() -> scope.test("is_true", scope.term(conjunct))))
            .toList());
  }

  /** The equality of {@code a = b OR isnull(a = b)}, which is how Spark writes NOT IN. */
  private static Optional<Expression> nullAware(Expression conjunct) {
    return conjunct instanceof Or or
            && or.left() instanceof EqualTo
            && or.right() instanceof IsNull isNull
            && isNull.child().semanticEquals(or.left())
        ? Optional.of(or.left())
        : Optional.empty();
  }

  private static Rel join(JoinType type, List<Rel> inputs, Term condition) {
    return Rel.newBuilder()
        .setJoin(
            JoinRel.newBuilder()
                .setType(type)
                .setLeft(inputs.get(0))
                .setRight(inputs.get(1))
                .setExpression(condition.proto()))
        .build();
  }
}
