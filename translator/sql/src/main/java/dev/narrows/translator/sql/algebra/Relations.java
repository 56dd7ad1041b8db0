package dev.narrows.translator.sql.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.substrait.relation.Set.SetOp;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptAbstractTable;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Makes relations whose expressions already have the right types. */
public final class Relations {
  private Relations() {}

  /** What Calcite wants the relations of one query to share. Its planner is never run. */
  public static RelOptCluster newCluster() {
    return RelOptCluster.create(
        new HepPlanner(HepProgram.builder().build()), new RexBuilder(Types.FACTORY));
  }

  public static List<RexNode> columnsOf(RelNode relation) {
    return relation.getRowType().getFieldList().stream()
        .<RexNode>map(field -> new RexInputRef(field.getIndex(), field.getType()))
        .toList();
  }

  public static RelNode scan(RelOptCluster cluster, List<String> parts, RelDataType row) {
    RelOptAbstractTable table =
        new RelOptAbstractTable(null, parts.getLast(), row) {
          @Override
          public List<String> getQualifiedName() {
            return parts;
          }
        };
    return new LogicalTableScan(cluster, cluster.traitSet(), List.of(), table);
  }

  public static RelNode filter(RelNode input, RexNode condition) {
    return new LogicalFilter(
        input.getCluster(), input.getCluster().traitSet(), input, condition, ImmutableSet.of());
  }

  public static RelNode project(RelNode input, List<RexNode> expressions) {
    RelDataType row = Types.row(Expressions.typesOf(expressions));
    return new LogicalProject(
        input.getCluster(),
        input.getCluster().traitSet(),
        List.of(),
        input,
        expressions,
        row,
        Set.of());
  }

  public static RelNode join(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
    return new LogicalJoin(
        left.getCluster(),
        left.getCluster().traitSet(),
        List.of(),
        left,
        right,
        condition,
        Set.of(),
        type,
        false,
        ImmutableList.of());
  }

  public static RelNode distinct(RelNode input) {
    List<RexNode> keys = columnsOf(input);
    return new GroupBy(
        input, keys, List.of(IntStream.range(0, keys.size()).boxed().toList()), List.of());
  }

  public static RelNode sort(
      RelNode input,
      List<RelFieldCollation> keys,
      @Nullable RexNode offset,
      @Nullable RexNode count) {
    if (keys.isEmpty() && offset == null && count == null) {
      return input;
    }
    return LogicalSort.create(input, RelCollations.of(keys), offset, count);
  }

  public static RelNode setOperation(SqlKind kind, boolean all, List<RelNode> inputs) {
    SetOp operator =
        switch (kind) {
          case UNION -> all ? SetOp.UNION_ALL : SetOp.UNION_DISTINCT;
          case INTERSECT -> all ? SetOp.INTERSECTION_MULTISET_ALL : SetOp.INTERSECTION_MULTISET;
          case EXCEPT -> all ? SetOp.MINUS_PRIMARY_ALL : SetOp.MINUS_PRIMARY;
          default -> throw new IllegalArgumentException(kind + " is not a set operation");
        };
    return new SetOperation(operator, inputs);
  }
}
