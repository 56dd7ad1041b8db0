/**
 * What differs between the versions of Spark. The sources are written for 4.1, and {@code
 * spark-versions} builds them for older ones: it applies a list of renames, and replaces the {@code
 * Since} classes here. So a call that an older Spark lacks goes into one of those, and an answer
 * that differs asks {@link dev.narrows.spark.translator.version.Release}.
 */
@NullMarked
package dev.narrows.spark.translator.version;

import org.jspecify.annotations.NullMarked;
