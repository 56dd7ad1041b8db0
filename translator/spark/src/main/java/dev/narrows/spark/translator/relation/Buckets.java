package dev.narrows.spark.translator.relation;

import dev.narrows.spark.translator.expression.Scala;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.datasources.BucketingUtils;
import org.apache.spark.sql.execution.datasources.FileSourceStrategy$;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.util.collection.BitSet;

/** Leaves out the files of a bucketed table that Spark would not open. */
public final class Buckets {
  private Buckets() {}

  /** The filters are deterministic, and wait for no subquery. */
  public static List<PartitionedFile> prune(
      LogicalRelation table, List<Expression> filters, List<PartitionedFile> files) {
    if (filters.isEmpty()
        || ((HadoopFsRelation) table.relation()).bucketSpec().isEmpty()
        || !SQLConf.get().bucketingEnabled()) {
      return files;
    }
    SparkPlan plan =
        FileSourceStrategy$.MODULE$.apply(new Filter(Conjuncts.all(filters), table)).head();
    return Scala.optional(((FileSourceScanExec) plan.collectLeaves().head()).optionalBucketSet())
        .map(chosen -> files.stream().filter(file -> mayBeIn(chosen, file)).toList())
        .orElse(files);
  }

  private static boolean mayBeIn(BitSet buckets, PartitionedFile file) {
    return Scala.optional(BucketingUtils.getBucketId(file.toPath().getName()))
        .map(bucket -> buckets.get((Integer) bucket))
        .orElse(true);
  }
}
