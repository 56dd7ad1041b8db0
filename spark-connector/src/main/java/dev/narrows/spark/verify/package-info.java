/**
 * Compares what Narrows and Spark give for one subtree, under {@code spark.narrows.verify}.
 *
 * <p>Results that agree are verified, whatever the query. Only when they do not is the query asked
 * what it leaves open: a difference that this cannot explain is reported, and one that it may
 * explain leaves the query unverified. Rows are compared by Spark jobs, and are never collected.
 */
@NullMarked
package dev.narrows.spark.verify;

import org.jspecify.annotations.NullMarked;
