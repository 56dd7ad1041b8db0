/**
 * What each operator of a run gave and took, and to which of the plan's own relations that is owed.
 *
 * <p>A worker's time goes to one meter after another as a batch moves along its pipeline. Batches
 * are lazy, so gathering a column counts for the operator that first reads it, but decoding one
 * counts for its scan.
 */
@NullMarked
package dev.narrows.executor.profile;

import org.jspecify.annotations.NullMarked;
