package dev.narrows.executor.function.spark.text;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.executor.function.regex.JavaRegex;
import dev.narrows.executor.function.regex.JdkMatches;
import dev.narrows.executor.function.regex.Matches;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a match is replaced with, in Java's syntax. It remembers the last template that it read. */
final class ReplacementTemplate {
  private byte[] source = {};
  private int groupCount = -1;

  /** Null for a template that is left to the JDK: one that names a group, or is not valid. */
  private Piece @Nullable [] pieces;

  /** Some text, and then a group unless that is -1. */
  private record Piece(byte[] text, int group) {}

  static ReplacementTemplate of(Binding unused) {
    return new ReplacementTemplate();
  }

  void replaceAll(Text text, JavaRegex regex, Text template, TextWriter writer) {
    if (groupCount != regex.groupCount() || !template.is(source)) {
      source = template.toBytes();
      groupCount = regex.groupCount();
      pieces = parse(source, groupCount);
    }
    Piece[] known = pieces;
    Matches matches = known == null ? regex.byJdk(text) : regex.in(text, known.length > 1);
    if (matches instanceof JdkMatches jdk) {
      writer.append(jdk.replaceAll(template.toString()));
      return;
    }
    int done = text.start();
    while (matches.next()) {
      writer.append(text.data(), done, matches.start(0));
      done = matches.end(0);
      for (Piece piece : Objects.requireNonNull(known)) {
        writer.append(piece.text());
        if (piece.group() >= 0 && matches.start(piece.group()) >= 0) {
          writer.append(text.data(), matches.start(piece.group()), matches.end(piece.group()));
        }
      }
    }
    writer.append(text.data(), done, text.end());
  }

  private static Piece @Nullable [] parse(byte[] template, int groupCount) {
    List<Piece> pieces = new ArrayList<>();
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    int index = 0;
    while (index < template.length) {
      byte next = template[index++];
      if (next == '$') {
        if (digitAt(template, index) < 0 || digitAt(template, index) > groupCount) {
          return null;
        }
        // A number has as many digits as still name a group.
        int group = 0;
        while (digitAt(template, index) >= 0
            && 10 * group + digitAt(template, index) <= groupCount) {
          group = 10 * group + digitAt(template, index++);
        }
        pieces.add(new Piece(text.toByteArray(), group));
        text.reset();
      } else if (next != '\\') {
        text.write(next);
      } else if (index < template.length) {
        text.write(template[index++]);
      } else {
        return null;
      }
    }
    pieces.add(new Piece(text.toByteArray(), -1));
    return pieces.toArray(Piece[]::new);
  }

  private static int digitAt(byte[] template, int index) {
    return index < template.length ? Character.digit(template[index], 10) : -1;
  }
}
