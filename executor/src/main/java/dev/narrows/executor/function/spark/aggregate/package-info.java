/**
 * The steps before and after the reductions, where Spark's aggregates differ from the standard's.
 */
@NullMarked
package dev.narrows.executor.function.spark.aggregate;

import org.jspecify.annotations.NullMarked;
