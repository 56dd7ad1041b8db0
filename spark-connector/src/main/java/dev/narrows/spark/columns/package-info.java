/**
 * Spark's rows as Arrow record batches, and back.
 *
 * <p>A batch is one byte array on the heap: an encapsulated Arrow IPC message, laid out as the
 * engine lays out its results. Spark's column vectors read it in place, so there is no allocator
 * and nothing to free.
 */
@NullMarked
package dev.narrows.spark.columns;

import org.jspecify.annotations.NullMarked;
