package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.regex.Node.Choice;
import dev.narrows.executor.function.regex.Node.Condition;
import dev.narrows.executor.function.regex.Node.Group;
import dev.narrows.executor.function.regex.Node.OneOf;
import dev.narrows.executor.function.regex.Node.Preference;
import dev.narrows.executor.function.regex.Node.Repeat;
import dev.narrows.executor.function.regex.Node.Sequence;
import dev.narrows.executor.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** A pattern as a nondeterministic automaton, after Thompson, that reads forwards or backwards. */
final class Program {
  private static final int INSTRUCTION_BYTES = 48;

  sealed interface Instruction {}

  record Consume(IntPredicate set, int next) implements Instruction {}

  /** Goes on in two ways, of which the first is preferred. */
  record Fork(int first, int second) implements Instruction {}

  /**
   * Notes the position in a slot: twice a group's number for its start, and one more for its end.
   */
  record Save(int slot, int next) implements Instruction {}

  /**
   * @param condition a place in {@link #conditions}
   */
  record Check(int condition, int next) implements Instruction {}

  record Accept() implements Instruction {}

  private final List<Instruction> instructions = new ArrayList<>();
  private final List<Condition> conditions = new ArrayList<>();
  private final boolean isBackwards;
  private final int start;
  private final int[] pending;
  private final int[] lastWalks;
  private int walks;

  Program(Node pattern, boolean isBackwards, MemoryBudget memory) {
    this.isBackwards = isBackwards;
    start = compile(pattern, add(new Accept()));
    memory.reserve((long) size() * INSTRUCTION_BYTES);
    pending = new int[2 * size() + 1];
    lastWalks = new int[size()];
  }

  int start() {
    return start;
  }

  int size() {
    return instructions.size();
  }

  boolean isBackwards() {
    return isBackwards;
  }

  Instruction get(int index) {
    return instructions.get(index);
  }

  List<Condition> conditions() {
    return conditions;
  }

  /**
   * Visits each instruction that consumes or accepts, and that these lead to without a character,
   * in the order of preference. It stops when the visitor gives false, and then returns false.
   */
  boolean walk(int[] origins, IntPredicate passesCondition, IntPredicate visitor) {
    if (++walks == 0) {
      Arrays.fill(lastWalks, walks++);
    }
    for (int origin : origins) {
      int count = 0;
      pending[count++] = origin;
      while (count > 0) {
        int index = pending[--count];
        if (lastWalks[index] == walks) {
          continue;
        }
        lastWalks[index] = walks;
        switch (get(index)) {
          case Fork(int first, int second) -> {
            pending[count++] = second;
            pending[count++] = first;
          }
          case Save save -> pending[count++] = save.next();
          case Check(int condition, int next) -> {
            if (passesCondition.test(condition)) {
              pending[count++] = next;
            }
          }
          case Consume _, Accept _ -> {
            if (!visitor.test(index)) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  /** Whether this character may be the next that is consumed, if all conditions hold. */
  boolean mayConsume(int origin, int codePoint) {
    return !walk(
        new int[] {origin},
        _ -> true,
        index -> !(get(index) instanceof Consume consume && consume.set().test(codePoint)));
  }

  /** Whether a match may end with no more characters, if all conditions hold. */
  boolean mayAccept(int origin) {
    return !walk(new int[] {origin}, _ -> true, index -> !(get(index) instanceof Accept));
  }

  /** For each instruction, whether it is a {@link Save} or some way from it comes to one. */
  boolean[] leadsToSave() {
    boolean[] leads = new boolean[size()];
    // Only a loop leads to a later instruction, and costs another pass.
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int index = 0; index < leads.length; index++) {
        boolean found =
            switch (get(index)) {
              case Save _ -> true;
              case Consume consume -> leads[consume.next()];
              case Check check -> leads[check.next()];
              case Fork(int first, int second) -> leads[first] || leads[second];
              case Accept _ -> false;
            };
        changed |= found != leads[index];
        leads[index] = found;
      }
    }
    return leads;
  }

  /** Adds what matches the node and then goes to {@code next}, and returns where that starts. */
  private int compile(Node node, int next) {
    return switch (node) {
      case OneOf(IntPredicate set) -> add(new Consume(set, next));
      case Condition condition -> add(new Check(indexOf(condition), next));
      case Group(int number, Node body) ->
          add(new Save(2 * number, compile(body, add(new Save(2 * number + 1, next)))));
      case Repeat repeat -> repeat(repeat, next);
      case Sequence(List<Node> items) -> {
        int first = next;
        for (Node item : isBackwards ? items : items.reversed()) {
          first = compile(item, first);
        }
        yield first;
      }
      case Choice(List<Node> branches) -> {
        int first = compile(branches.getLast(), next);
        for (Node branch : branches.reversed().subList(1, branches.size())) {
          first = add(new Fork(compile(branch, next), first));
        }
        yield first;
      }
    };
  }

  private int repeat(Repeat repeat, int next) {
    int first = next;
    int required = repeat.least();
    if (repeat.most() == Node.UNBOUNDED) {
      int loop = add(new Accept());
      int body = compile(repeat.body(), loop);
      instructions.set(loop, fork(repeat, body, next));
      first = required-- > 0 ? body : add(fork(repeat, body, next));
    }
    for (int copy = repeat.least(); copy < repeat.most(); copy++) {
      first = add(fork(repeat, compile(repeat.body(), first), next));
    }
    for (int copy = 0; copy < required; copy++) {
      first = compile(repeat.body(), first);
    }
    return first;
  }

  private static Fork fork(Repeat repeat, int more, int done) {
    return repeat.wish() == Preference.SHORTER ? new Fork(done, more) : new Fork(more, done);
  }

  private int indexOf(Condition condition) {
    if (!conditions.contains(condition)) {
      conditions.add(condition);
    }
    if (conditions.size() > Long.SIZE) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED,
          "A regular expression is past the limit of 64 lookarounds and kinds of boundary");
    }
    return conditions.indexOf(condition);
  }

  private int add(Instruction instruction) {
    instructions.add(instruction);
    return instructions.size() - 1;
  }
}
