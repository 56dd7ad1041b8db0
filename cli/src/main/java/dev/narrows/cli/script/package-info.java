/** Cuts SQL text into statements and the shell's commands. It knows no grammar and no engine. */
@NullMarked
package dev.narrows.cli.script;

import org.jspecify.annotations.NullMarked;
