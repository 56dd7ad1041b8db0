/**
 * The connection to a Narrows server. It speaks Flight over plain gRPC, with batches as arrays on
 * the heap, so a task that is abandoned leaks no buffer.
 */
@NullMarked
package dev.narrows.spark.client;

import org.jspecify.annotations.NullMarked;
