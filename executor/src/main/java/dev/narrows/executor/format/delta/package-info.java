/**
 * Reads a Delta table's Parquet files as its log says: under their columns' logical names, and
 * without deleted rows.
 */
@NullMarked
package dev.narrows.executor.format.delta;

import org.jspecify.annotations.NullMarked;
