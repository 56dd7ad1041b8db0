package dev.narrows.cli;

import dev.narrows.server.session.Statement;
import dev.narrows.translator.sql.Command;
import java.io.IOException;
import java.util.OptionalDouble;

/** A session that runs statements, of an engine in this process, or a server. */
interface Connection extends AutoCloseable {
  /** Gives the schema and the rows to the printer, and finishes it only if they are complete. */
  void query(Statement statement, ResultPrinter printer) throws IOException;

  /** Makes the query that is running fail, if one is. Any thread may call this. */
  void cancel();

  /** How far the running query has come, from 0 to 1, if that is known. Any thread may ask. */
  OptionalDouble progress();

  byte[] plan(Statement statement);

  String explain(Statement statement, Command.Detail detail);

  @Override
  void close();
}
