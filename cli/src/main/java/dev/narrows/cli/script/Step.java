package dev.narrows.cli.script;

/** One thing that a script asks for. */
public sealed interface Step {
  /** The line of the script on which it starts, from 1. */
  int line();

  /**
   * A statement, without its semicolon.
   *
   * @param firstWord in lower case
   */
  record Sql(String text, String firstWord, int line) implements Step {}

  /**
   * A command of the shell, such as {@code \format csv}.
   *
   * @param name with its backslash
   */
  record Command(String name, String argument, int line) implements Step {}
}
