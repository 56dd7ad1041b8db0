/**
 * Reads ORC through orc-core, which gets its bytes from us and not from one of Hadoop's file
 * systems.
 */
@NullMarked
package dev.narrows.executor.format.orc;

import org.jspecify.annotations.NullMarked;
