/**
 * Tables of rows that a client sends: reading them from Arrow, keeping them in memory or on disk,
 * and scanning them.
 *
 * <p>A table is complete before any plan reads it, so the optimizer knows it as well as a file. Its
 * rows lie in a spool, with nested values packed.
 */
@NullMarked
package dev.narrows.executor.input;

import org.jspecify.annotations.NullMarked;
