package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.regex.Program.Accept;
import dev.narrows.executor.function.regex.Program.Check;
import dev.narrows.executor.function.regex.Program.Consume;
import dev.narrows.executor.function.regex.Program.Fork;
import dev.narrows.executor.function.regex.Program.Instruction;
import dev.narrows.executor.function.regex.Program.Save;
import dev.narrows.executor.vector.VectorBuffer;
import java.util.Arrays;

/**
 * Finds groups by following the program's preferences. It looks a character ahead, so that most
 * patterns leave nothing to go back to, and it takes no fork twice at one position.
 */
final class Backtracker implements GroupFinder {
  private static final byte UNKNOWN = 0;
  private static final byte VIABLE = 1;
  private static final byte HOPELESS = 2;

  private final Subject subject;
  private final Program program;
  private final VectorBuffer buffer;
  private final int width;
  private final byte[] viability;
  private final boolean[] leadsToSave;
  private long[] taken = {};
  private int depth;
  private boolean hasForked;
  private int from;
  private int to;

  Backtracker(Node pattern, Subject subject) {
    this.subject = subject;
    program = new Program(pattern, false, subject.memory());
    leadsToSave = program.leadsToSave();
    buffer = new VectorBuffer(subject.memory());
    width = subject.alphabet().width();
    viability = buffer.bytes((long) program.size() * width);
  }

  @Override
  public void find(int newFrom, int newTo, int[] bounds) {
    from = newFrom;
    to = newTo;
    depth = 0;
    hasForked = false;
    boolean matched = follow(program.start(), from, bounds);
    while (!matched && depth > 0) {
      int[] stack = buffer.codes(depth);
      int position = stack[--depth];
      int index = stack[--depth];
      if (index < 0) {
        bounds[~index] = position;
      } else {
        matched = follow(index, position, bounds);
      }
    }
  }

  /** Goes on until the match is done or this way fails, and leaves the other ways on the stack. */
  private boolean follow(int first, int start, int[] bounds) {
    int index = first;
    int position = start;
    while (true) {
      Instruction instruction = program.get(index);
      if (instruction instanceof Consume consume) {
        // A match is known to exist, so a way without any other beside it cannot fail.
        if (hasForked && (position == to || !isViable(index, position))) {
          return false;
        }
        position = subject.next(position);
        index = consume.next();
      } else if (instruction instanceof Fork fork) {
        position = hasForked ? position : skipLoop(index, fork, position);
        index = branch(index, fork, position);
        if (index < 0) {
          return false;
        }
      } else if (instruction instanceof Save save) {
        if (hasForked) {
          push(~save.slot(), bounds[save.slot()]);
        }
        bounds[save.slot()] = position;
        index = save.next();
        if (!hasForked && !leadsToSave[index]) {
          return true;
        }
      } else if (instruction instanceof Check check
          && subject.holds(program.conditions().get(check.condition()), position)) {
        index = check.next();
      } else {
        return instruction instanceof Accept && position == to;
      }
    }
  }

  /** Passes the characters that a repeated set must take, since what follows it can't. */
  private int skipLoop(int index, Fork fork, int start) {
    int position = start;
    if (program.get(fork.first()) instanceof Consume consume && consume.next() == index) {
      byte[] data = subject.data();
      int[] columns = subject.alphabet().columnsOfBytes();
      int exit = fork.second() * width;
      while (position < to && viability[exit + columns[data[position] & 0xFF]] == HOPELESS) {
        position++;
      }
    }
    return position;
  }

  /** The way to take from a fork, or -1. */
  private int branch(int index, Fork fork, int position) {
    boolean first = isViable(fork.first(), position);
    boolean second = isViable(fork.second(), position);
    if (first && second && !hasForked) {
      startRemembering();
    }
    if (hasForked) {
      long bit = (long) (position - from) * program.size() + index;
      if ((taken[(int) (bit >>> 6)] & (1L << bit)) != 0) {
        return -1;
      }
      taken[(int) (bit >>> 6)] |= 1L << bit;
    }
    if (first && second) {
      push(fork.second(), position);
    }
    return first ? fork.first() : second ? fork.second() : -1;
  }

  private boolean isViable(int index, int position) {
    int codePoint = position == to ? 0 : subject.codePointAt(position);
    int column = position == to ? Alphabet.RESERVED : subject.alphabet().columnOf(codePoint);
    byte known = viability[index * width + column];
    if (known == UNKNOWN) {
      known =
          (position == to ? program.mayAccept(index) : program.mayConsume(index, codePoint))
              ? VIABLE
              : HOPELESS;
      viability[index * width + column] = column == Alphabet.UNSORTED ? UNKNOWN : known;
    }
    return known == VIABLE;
  }

  private void startRemembering() {
    long words = (to - from + 1L) * program.size() / Long.SIZE + 1;
    if (words > VectorBuffer.MAX_BYTES / Long.BYTES) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "Finding the groups of a regular expression's match would take more than 2 GB");
    }
    taken = buffer.longs((int) words);
    Arrays.fill(taken, 0, (int) words, 0);
    hasForked = true;
  }

  private void push(int index, int position) {
    int[] stack = buffer.codes(depth + 2);
    stack[depth++] = index;
    stack[depth++] = position;
  }
}
