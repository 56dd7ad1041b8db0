/**
 * Spark's functions of dates, timestamps and intervals. Timestamps and intervals of time are in
 * microseconds. The calendar and the tables of zones are those of {@code function.time}.
 */
@NullMarked
package dev.narrows.executor.function.spark.time;

import org.jspecify.annotations.NullMarked;
