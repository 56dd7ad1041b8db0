package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.relation.Buckets;
import dev.narrows.spark.translator.relation.Conjuncts;
import dev.narrows.spark.translator.relation.Scans;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.datasources.DataSourceStrategy$;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import scala.collection.immutable.Seq;

/** A read of files, with the filter directly above it, by which Spark prunes partitions. */
record FilteredFiles(LogicalRelation table, HadoopFsRelation files, List<Expression> conjuncts) {
  static Optional<FilteredFiles> at(LogicalPlan plan) {
    List<Expression> conjuncts = List.of();
    LogicalPlan source = plan;
    if (plan instanceof Filter filter) {
      conjuncts = Conjuncts.of(filter.condition());
      source = filter.child();
    }
    return source instanceof LogicalRelation table
            && table.relation() instanceof HadoopFsRelation files
        ? Optional.of(new FilteredFiles(table, files, conjuncts))
        : Optional.empty();
  }

  /** The columns to read, where these are wanted of the filter. Others may be of any type. */
  List<Attribute> columns(AttributeSet wanted) {
    AttributeSet filtered = AttributeSet.apply(Scala.seq(rowFilters()));
    return Scala.<Attribute>list(table.output()).stream()
        .filter(column -> wanted.contains(column) || filtered.contains(column))
        .toList();
  }

  /** The conjuncts that the listing of files does not decide. */
  List<Expression> rowFilters() {
    return conjuncts.stream().filter(conjunct -> !choosesPartitions(conjunct)).toList();
  }

  List<PartitionedFile> list() {
    List<Expression> partitionFilters = conjuncts.stream().filter(this::choosesPartitions).toList();
    List<Expression> dataFilters = rowFilters().stream().filter(FilteredFiles::isStatic).toList();
    return Buckets.prune(
        table,
        dataFilters,
        Scans.files(files, withStoredNames(partitionFilters), withStoredNames(dataFilters)));
  }

  String name() {
    return Scala.optional(table.catalogTable())
        .map(catalogTable -> catalogTable.identifier().unquotedString())
        .orElseGet(() -> files.location().rootPaths().mkString(", "));
  }

  private boolean choosesPartitions(Expression conjunct) {
    if (files.partitionSchema().isEmpty()) {
      return false;
    }
    Seq<Attribute> partitionColumns =
        table.resolve(files.partitionSchema(), SQLConf.get().resolver());
    return isStatic(conjunct)
        && !conjunct.references().isEmpty()
        && conjunct
            .references()
            .subsetOf(AttributeSet.apply(Scala.<Expression>seq(Scala.list(partitionColumns))));
  }

  private static boolean isStatic(Expression conjunct) {
    return conjunct.deterministic() && !conjunct.containsPattern(TreePattern.PLAN_EXPRESSION());
  }

  /** A query may spell a column in another letter case, and a file index goes by name. */
  private List<Expression> withStoredNames(List<Expression> filters) {
    return Scala.list(
        DataSourceStrategy$.MODULE$.normalizeExprs(
            Scala.seq(filters), Scala.seq(Scala.list(table.output()))));
  }
}
