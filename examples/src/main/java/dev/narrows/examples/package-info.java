/** Short programs that use Narrows. They read the tables that {@code narrows demo} makes. */
@NullMarked
package dev.narrows.examples;

import org.jspecify.annotations.NullMarked;
