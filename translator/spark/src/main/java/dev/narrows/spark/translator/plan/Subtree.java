package dev.narrows.spark.translator.plan;

import dev.narrows.spark.translator.relation.FileAccess;
import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The largest subtree under one logical operator that is one Substrait plan.
 *
 * @param nodes the logical operators that the plan replaces
 * @param fileBytes the size of the files that it reads, once partitions are pruned
 * @param access what the task must lend the server, for files that are not local
 */
public record Subtree(
    Operator root,
    byte[] plan,
    Shape shape,
    List<LogicalPlan> nodes,
    long fileBytes,
    List<FileAccess> access) {}
