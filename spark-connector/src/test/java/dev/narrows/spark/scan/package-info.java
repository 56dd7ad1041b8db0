/** Parquet scans, with Spark's own reader as the oracle. */
@NullMarked
package dev.narrows.spark.scan;

import org.jspecify.annotations.NullMarked;
