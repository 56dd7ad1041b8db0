package dev.narrows.spark.translator.plan;

import java.util.List;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * The largest subtree under one logical operator that is one Substrait plan.
 *
 * @param nodes the logical operators that the plan replaces
 * @param fileBytes the size of the files that it reads, once partitions are pruned
 */
public record Subtree(
    Operator root, byte[] plan, Shape shape, List<LogicalPlan> nodes, long fileBytes) {}
