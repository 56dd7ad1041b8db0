package dev.narrows.cli.shell;

import java.io.IOException;
import java.util.List;

/** What the prompt needs of the engine. It is given one query at a time. */
public interface Session {
  /** Runs the statements and commands, prints what comes of them, and says whether to go on. */
  boolean run(String typed) throws IOException;

  /** Stops whatever is running. Any thread may call this. */
  void cancel();

  void warn(String message) throws IOException;

  /** The names in a query's first column. */
  List<String> values(String sql) throws IOException;

  /** The names of a query's columns. */
  List<String> columnNames(String sql) throws IOException;
}
