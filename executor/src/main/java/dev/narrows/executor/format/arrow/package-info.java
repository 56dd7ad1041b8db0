/**
 * Reads Arrow's IPC files and streams, and the batches that a client sends. Arrow's library reads
 * their metadata.
 */
@NullMarked
package dev.narrows.executor.format.arrow;

import org.jspecify.annotations.NullMarked;
