/**
 * The prompt: editing, history and completion with JLine. It reaches the engine through {@code
 * Session}.
 */
@NullMarked
package dev.narrows.cli.shell;

import org.jspecify.annotations.NullMarked;
