/** The coverage report, and saved plans. */
@NullMarked
package dev.narrows.spark.report;

import org.jspecify.annotations.NullMarked;
