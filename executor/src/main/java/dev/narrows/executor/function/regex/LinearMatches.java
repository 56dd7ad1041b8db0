package dev.narrows.executor.function.regex;

import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.memory.MemoryBudget;
import dev.narrows.executor.simd.ByteSearch;

/** Matches by our automata, or by a search for bytes if the pattern is plain text. */
final class LinearMatches implements Matches {
  private final Regex regex;
  private final boolean isPlain;
  private Text text = Text.empty();
  private boolean isFirst;
  private int start;
  private int end;

  LinearMatches(Parser.Parsed pattern, MemoryBudget memory) {
    regex = new Regex(pattern, memory);
    isPlain =
        regex.known().prefix().length() > 0
            && !pattern
                .root()
                .contains(
                    part ->
                        !(part instanceof Node.Sequence
                            || part instanceof Node.OneOf(SetParser.Single _)));
  }

  Regex regex() {
    return regex;
  }

  LinearMatches on(Text newText) {
    text = newText;
    regex.on(newText);
    isFirst = true;
    end = newText.start();
    return this;
  }

  @Override
  public boolean next() {
    if (isPlain) {
      KnownText.Needle needle = regex.known().prefix();
      start = ByteSearch.indexOf(text.data(), end, text.end(), needle.bytes(), 0, needle.length());
      end = start + needle.length();
      return start >= 0;
    }
    boolean found = isFirst ? regex.find(end) : regex.findNext();
    isFirst = false;
    start = regex.start();
    end = regex.end();
    return found;
  }

  @Override
  public int start(int group) {
    return group == 0 ? start : regex.start(group);
  }

  @Override
  public int end(int group) {
    return group == 0 ? end : regex.end(group);
  }
}
