/**
 * Our nodes of a physical plan, and the tasks that call the server.
 *
 * <p>Spark has the last word: what fails in Narrows is run again by Spark's own operators, so an
 * error is always Spark's own, with its class, condition and place in the query.
 */
@NullMarked
package dev.narrows.spark.execution;

import org.jspecify.annotations.NullMarked;
