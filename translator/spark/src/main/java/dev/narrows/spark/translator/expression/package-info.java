/**
 * What every translation is made of: types, literals, calls, and the scope that turns a Catalyst
 * expression into a Substrait one.
 *
 * <p>A translation gives exactly Spark's value for every row, or fails. It must fail wherever Spark
 * does, and may fail on rare rows that Spark accepts: after any failure the work is run again in
 * Spark, whose error or answer stands.
 */
@NullMarked
package dev.narrows.spark.translator.expression;

import org.jspecify.annotations.NullMarked;
