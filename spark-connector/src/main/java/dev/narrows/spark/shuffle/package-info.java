/**
 * Reading a columnar shuffle. Spark moves the blocks, and a task's server reads them from local
 * files. A map task that Spark had to run again has written Spark's own format, so a block is one
 * or the other.
 */
@NullMarked
package dev.narrows.spark.shuffle;

import org.jspecify.annotations.NullMarked;
