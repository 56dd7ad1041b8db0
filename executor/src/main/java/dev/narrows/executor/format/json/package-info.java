/** Reads JSON Lines, and arrays of objects, through Jackson. */
@NullMarked
package dev.narrows.executor.format.json;

import org.jspecify.annotations.NullMarked;
