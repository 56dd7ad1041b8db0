/** The translations of Spark's scalar functions, a family in each file. */
@NullMarked
package dev.narrows.spark.translator.function;

import org.jspecify.annotations.NullMarked;
