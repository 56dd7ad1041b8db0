/**
 * Spark's functions of strings and binaries, where their meaning is not the standard's. Each gives
 * exactly Spark's value, or fails.
 */
@NullMarked
package dev.narrows.executor.function.spark.text;

import org.jspecify.annotations.NullMarked;
