/**
 * Finds the server that this JVM's queries go to, and keeps a connection to it: either one that the
 * user runs, or the sidecar, which this jar carries and starts beside Spark. {@link
 * dev.narrows.spark.server.Servers} is the way in.
 */
@NullMarked
package dev.narrows.spark.server;

import org.jspecify.annotations.NullMarked;
