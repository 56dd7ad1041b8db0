/** Flight and Flight SQL in front of the sessions: calls, tickets, uploads and streaming. */
@NullMarked
package dev.narrows.server;

import org.jspecify.annotations.NullMarked;
