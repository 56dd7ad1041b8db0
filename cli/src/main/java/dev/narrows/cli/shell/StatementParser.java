package dev.narrows.cli.shell;

import dev.narrows.cli.script.Script;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells JLine whether Enter runs the text or starts another line, and which word Tab completes. */
final class StatementParser implements Parser {
  @Override
  public ParsedLine parse(String line, int cursor, ParseContext context) {
    if (context == ParseContext.ACCEPT_LINE && !Script.isComplete(line)) {
      throw new EOFError(-1, -1, "The statement has no semicolon yet");
    }
    // JLine's cursor counts code points.
    int offset =
        line.offsetByCodePoints(0, Math.min(cursor, line.codePointCount(0, line.length())));
    return new Line(line, cursor, Surroundings.of(line, offset));
  }

  @Override
  public boolean isEscapeChar(char character) {
    return false;
  }

  /** Tab completes the part of a word that is before the cursor. */
  record Line(String line, int cursor, Surroundings surroundings) implements CompletingParsedLine {
    @Override
    public String word() {
      return surroundings.typed().text();
    }

    @Override
    public int wordCursor() {
      return word().length();
    }

    @Override
    public int wordIndex() {
      return 0;
    }

    @Override
    public List<String> words() {
      return List.of(word());
    }

    /** Candidates come with the quotes that they need. */
    @Override
    public CharSequence escape(CharSequence candidate, boolean isComplete) {
      return candidate;
    }

    @Override
    public int rawWordCursor() {
      return rawWordLength();
    }

    @Override
    public int rawWordLength() {
      return word().codePointCount(0, word().length());
    }
  }
}
