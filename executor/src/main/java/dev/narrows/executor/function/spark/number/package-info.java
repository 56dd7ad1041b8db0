/**
 * Spark's arithmetic, mathematics and casts, where they differ from the standard's in {@code
 * function.number}.
 *
 * <p>For a few rare values, what Spark gives depends on how it happens to hold them. Those are
 * refused with an exception even under {@code on_error: NULL}, so that Spark decides.
 */
@NullMarked
package dev.narrows.executor.function.spark.number;

import org.jspecify.annotations.NullMarked;
