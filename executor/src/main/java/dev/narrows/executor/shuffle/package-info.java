/**
 * The files of a columnar shuffle: writing a query's rows as one, partition after partition, and
 * reading ranges of them as a table.
 *
 * <p>A file is a run of frames. Each stands alone and carries no schema, so whoever moves the
 * ranges between machines may join them in any way.
 */
@NullMarked
package dev.narrows.executor.shuffle;

import org.jspecify.annotations.NullMarked;
