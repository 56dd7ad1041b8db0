/**
 * The executor's public API: Substrait plans in, Arrow batches out. Start at {@link
 * dev.narrows.executor.Narrows}; a server uses {@link dev.narrows.executor.Engine}. This package
 * also turns plans into pipelines, and may use all the others.
 */
@NullMarked
package dev.narrows.executor;

import org.jspecify.annotations.NullMarked;
