/** Decides, on the driver, what is offloaded and why the rest is not. */
@NullMarked
package dev.narrows.spark.planning;

import org.jspecify.annotations.NullMarked;
