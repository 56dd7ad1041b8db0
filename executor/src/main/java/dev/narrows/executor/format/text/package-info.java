/**
 * What CSV and JSON share: cutting a file into pieces, finding the types that all its values fit,
 * and turning text into vectors.
 */
@NullMarked
package dev.narrows.executor.format.text;

import org.jspecify.annotations.NullMarked;
