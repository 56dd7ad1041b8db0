/**
 * Tells what happened: how much was offloaded and why not more, what Spark ran again, how queries
 * fared under verification, and which plans were sent.
 */
@NullMarked
package dev.narrows.spark.report;

import org.jspecify.annotations.NullMarked;
