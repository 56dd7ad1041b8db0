/**
 * Spark's functions of arrays and maps, where the engine's own have another meaning. Most choose
 * positions among the elements of their arguments, and gather those once a batch.
 */
@NullMarked
package dev.narrows.executor.function.spark.nested;

import org.jspecify.annotations.NullMarked;
