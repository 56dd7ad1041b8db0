/** Reads CSV and TSV through FastCSV, and works out how a file was saved. */
@NullMarked
package dev.narrows.executor.format.csv;

import org.jspecify.annotations.NullMarked;
