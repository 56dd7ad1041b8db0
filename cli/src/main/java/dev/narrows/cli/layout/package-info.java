/** Fits text into the columns of a terminal. It loads JLine only for text that is not ASCII. */
@NullMarked
package dev.narrows.cli.layout;

import org.jspecify.annotations.NullMarked;
