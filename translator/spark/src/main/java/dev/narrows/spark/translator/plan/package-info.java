/** Whole plans: the largest subtree of a logical plan, or a chain of physical operators. */
@NullMarked
package dev.narrows.spark.translator.plan;

import org.jspecify.annotations.NullMarked;
