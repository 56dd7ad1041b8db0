/** Spark's hashes of values, bit for bit, by which it also partitions and buckets rows. */
@NullMarked
package dev.narrows.executor.function.spark.hash;

import org.jspecify.annotations.NullMarked;
