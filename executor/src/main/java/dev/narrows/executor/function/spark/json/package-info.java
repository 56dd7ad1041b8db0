/**
 * Spark's functions of JSON. They give what Spark gets from Jackson, whose dialect, limits and ways
 * of writing they follow, but scan the bytes as the standard functions do.
 */
@NullMarked
package dev.narrows.executor.function.spark.json;

import org.jspecify.annotations.NullMarked;
