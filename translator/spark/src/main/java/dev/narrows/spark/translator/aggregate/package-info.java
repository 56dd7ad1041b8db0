/**
 * The translations of Spark's aggregate and window functions. Each call becomes an expression over
 * some of the engine's aggregates, which are the same in a grouping and over a window.
 */
@NullMarked
package dev.narrows.spark.translator.aggregate;

import org.jspecify.annotations.NullMarked;
