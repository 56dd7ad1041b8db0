/**
 * Reads files for the sidecar through Hadoop, as {@code lent_files.proto} describes. So every file
 * system that Spark can read works, and its configuration and credentials stay in this process.
 */
@NullMarked
package dev.narrows.spark.files;

import org.jspecify.annotations.NullMarked;
