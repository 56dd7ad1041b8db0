/**
 * A server without the network: sessions, their temporary tables and views, the statements that
 * they run, and the history of those. SQL is translated to Substrait here, and only Substrait goes
 * further.
 */
@NullMarked
package dev.narrows.server.session;

import org.jspecify.annotations.NullMarked;
