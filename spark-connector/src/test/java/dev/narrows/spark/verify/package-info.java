/** Verify mode, on differences that are planted and on those that are allowed. */
@NullMarked
package dev.narrows.spark.verify;

import org.jspecify.annotations.NullMarked;
