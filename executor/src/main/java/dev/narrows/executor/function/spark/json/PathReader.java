package dev.narrows.executor.function.spark.json;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.json.JsonScanner;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.spark.number.JavaDigits;
import dev.narrows.executor.vector.VectorBuffer;
import dev.narrows.generator.ScalarFunction;
import java.util.List;
import java.util.Optional;

/** The function get_json_object, which writes the matches of a path as it passes them. */
final class PathReader implements Documents.Reader {
  private final Documents documents;
  private final JsonOutput output;
  private byte[] source = {};
  private Optional<Path> parsed = Optional.empty();
  private Path path = new Path(List.of());
  private TextWriter writer;
  private int rowStart;

  /** How many arrays are open in the result, and how many of those may yet lose their brackets. */
  private int openArrays;

  private int tentativeArrays;

  /** How a match is written. */
  private enum Style {
    /** A string loses its quotes. */
    ALONE,
    QUOTED,
    /** The elements of an array take its place. */
    FLATTENED
  }

  private PathReader(KernelContext context) {
    documents = new Documents(context.memory());
    output = new JsonOutput(context.binding());
    writer = new TextWriter(new VectorBuffer(context.memory()), 0);
  }

  static PathReader of(KernelContext context) {
    return new PathReader(context);
  }

  @ScalarFunction(
      value = "spark_get_json_object(string, string) -> string",
      options = JavaDigits.OPTION)
  static void get(
      Text document, Text path, PathReader reader, TextWriter writer, Failures failures) {
    reader.writer = writer;
    reader.rowStart = writer.position();
    if (!reader.use(path) || !reader.documents.read(document, reader)) {
      writer.discardRow();
      failures.giveNull();
    }
  }

  @Override
  public boolean read(JsonScanner scanner) {
    writer.discardRow();
    openArrays = 0;
    tentativeArrays = 0;
    int first = scanner.peek();
    boolean isFound = match(scanner, 0, Style.ALONE);
    if (!isFound
        || "{[\"".indexOf(first) >= 0
        || scanner.isAtEnd()
        || JsonScanner.isSpace(scanner.peek())) {
      return isFound;
    }
    // A number at the root must end in white space. A word must end in what Java sees as no letter.
    if (Character.isLetter(first) && !Character.isLetterOrDigit(Math.max(scanner.peek(), 0))) {
      throw QueryException.unsupported("A JSON document with more after true, false or null");
    }
    return false;
  }

  private boolean use(Text text) {
    if (!text.is(source)) {
      parsed = Path.parse(text.toString());
      path = parsed.orElse(path);
      source = text.toBytes();
    }
    return parsed.isPresent();
  }

  /** Passes a value, and tells whether the steps from this one on match anything in it. */
  private boolean match(JsonScanner scanner, int step, Style style) {
    if (step == path.steps().size()) {
      return write(scanner, style);
    }
    return switch (path.steps().get(step)) {
      case Path.Member(Text name) when scanner.peek() == '{' ->
          matchMember(scanner, name, step + 1, style);
      case Path.Element(long index) when scanner.peek() == '[' ->
          matchElement(scanner, index, step + 1, style);
      case Path.Elements _ when scanner.peek() == '[' -> matchElements(scanner, step + 1, style);
      default -> {
        scanner.skipValue();
        yield false;
      }
    };
  }

  private boolean write(JsonScanner scanner, Style style) {
    if (style == Style.ALONE) {
      output.copyAsText(scanner, writer);
    } else if (style == Style.FLATTENED && scanner.peek() == '[') {
      return matchEach(scanner, path.steps().size(), style) > 0;
    } else {
      separate();
      output.copy(scanner, tentativeArrays == 0, writer);
    }
    return true;
  }

  /** Of equal names, the first counts whose value is not null and has a match. */
  private boolean matchMember(JsonScanner scanner, Text name, int next, Style style) {
    boolean isFound = false;
    for (boolean more = scanner.enter(); more; more = scanner.advance(true)) {
      if (!isFound && scanner.hasName(name) && scanner.peek() != 'n') {
        isFound = match(scanner, next, style);
      } else {
        scanner.skipValue();
      }
    }
    return isFound;
  }

  private boolean matchElement(JsonScanner scanner, long index, int next, Style style) {
    boolean isFound = false;
    long passed = 0;
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      if (passed++ == index) {
        isFound = match(scanner, next, path.hasElementsAt(next) ? Style.QUOTED : style);
      } else {
        scanner.skipValue();
      }
    }
    return isFound;
  }

  /** Two wildcards in a row go only one level down, and flatten what matches there. */
  private boolean matchElements(JsonScanner scanner, int next, Style style) {
    if (path.hasElementsAt(next) || style == Style.QUOTED) {
      separate();
      return path.hasElementsAt(next)
          ? matchIntoArray(scanner, next + 1, Style.FLATTENED) > 0
          : matchIntoArray(scanner, next, style) > 0;
    }
    int before = writer.position();
    separate();
    int start = writer.position();
    tentativeArrays++;
    int count = matchIntoArray(scanner, next, style == Style.ALONE ? Style.QUOTED : style);
    tentativeArrays--;
    if (count == 0) {
      writer.retract(writer.position() - before);
    } else if (count == 1) {
      System.arraycopy(
          writer.data(), start + 1, writer.data(), start, writer.position() - start - 1);
      writer.retract(2);
    }
    return count > 0;
  }

  private int matchIntoArray(JsonScanner scanner, int next, Style style) {
    writer.appendByte('[');
    openArrays++;
    int count = matchEach(scanner, next, style);
    openArrays--;
    writer.appendByte(']');
    return count;
  }

  /** Counts the elements that have a match. */
  private int matchEach(JsonScanner scanner, int next, Style style) {
    int count = 0;
    for (boolean more = scanner.enter(); more; more = scanner.advance(false)) {
      count += match(scanner, next, style) ? 1 : 0;
    }
    return count;
  }

  private void separate() {
    if (writer.position() > rowStart && writer.data()[writer.position() - 1] != '[') {
      writer.appendByte(openArrays > 0 ? ',' : ' ');
    }
  }
}
