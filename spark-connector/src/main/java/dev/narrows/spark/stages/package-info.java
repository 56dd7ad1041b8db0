/**
 * Stages mode: the nodes that run a fragment in each of Spark's tasks, and the two exchanges.
 *
 * <p>A fragment keeps the operators of Spark's that it replaces. They give it its partitions and
 * its identity, and they run any task that fails in Narrows.
 */
@NullMarked
package dev.narrows.spark.stages;

import org.jspecify.annotations.NullMarked;
