/**
 * Finds the files that a table's name, a path or a glob stands for, and decides which of them a
 * query may read. It looks at folders and at the attributes of files, and opens no file. Files that
 * are elsewhere are known only through a {@link dev.narrows.executor.listing.FileStore}.
 */
@NullMarked
package dev.narrows.executor.listing;

import org.jspecify.annotations.NullMarked;
