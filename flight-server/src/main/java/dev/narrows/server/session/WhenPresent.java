package dev.narrows.server.session;

import dev.narrows.translator.sql.Command;

/** What making a table or a view does where one has its name. */
public enum WhenPresent {
  FAIL,
  KEEP,
  REPLACE,
  APPEND;

  static WhenPresent of(Command.IfPresent written) {
    return switch (written) {
      case FAIL -> FAIL;
      case KEEP -> KEEP;
      case REPLACE -> REPLACE;
    };
  }
}
