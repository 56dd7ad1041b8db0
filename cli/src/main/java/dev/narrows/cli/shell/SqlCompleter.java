package dev.narrows.cli.shell;

import dev.narrows.cli.script.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers tables where a table belongs, and elsewhere columns, functions and keywords. */
record SqlCompleter(Names names) implements Completer {
  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\d_]*");

  @Override
  public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
    candidates.addAll(candidates(((StatementParser.Line) line).surroundings()));
  }

  List<Candidate> candidates(Surroundings place) {
    Token typed = place.typed();
    if (!typed.isName()) {
      return List.of();
    }
    Names.Search search = names.search();
    if (place.wantsTable()) {
      return matching(search.tables(), typed)
          .map(table -> candidate(spelled(table, typed), "tables", /* endsWord= */ true))
          .toList();
    }
    Optional<String> qualifier = place.qualifier();
    List<Token> tables =
        place.sources().stream()
            .filter(source -> qualifier.map(source.alias()::equalsIgnoreCase).orElse(true))
            .map(Surroundings.Source::table)
            .toList();
    List<Candidate> candidates = new ArrayList<>();
    matching(search.columns(tables), typed)
        .forEach(name -> candidates.add(candidate(spelled(name, typed), "columns", false)));
    // With nothing typed, hundreds of functions would bury the columns.
    if (qualifier.isEmpty() && typed.kind() == Token.Kind.WORD && !typed.text().isEmpty()) {
      matching(Keywords.ALL, typed)
          .forEach(word -> candidates.add(candidate(inCaseOf(typed, word), "keywords", true)));
      if (!place.before().isEmpty()) {
        matching(search.functions(), typed)
            .filter(name -> PLAIN_NAME.matcher(name).matches() && !Keywords.contains(name))
            .forEach(
                name -> candidates.add(candidate(inCaseOf(typed, name) + "(", "functions", false)));
      }
    }
    return candidates;
  }

  private static Stream<String> matching(List<String> names, Token typed) {
    String start = typed.name();
    return names.stream()
        .filter(name -> name.regionMatches(/* ignoreCase= */ true, 0, start, 0, start.length()))
        .distinct();
  }

  private static String spelled(String name, Token typed) {
    boolean isPlain =
        typed.kind() == Token.Kind.WORD
            && PLAIN_NAME.matcher(name).matches()
            && !Keywords.contains(name.toLowerCase(Locale.ROOT));
    return isPlain ? name : '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String inCaseOf(Token typed, String word) {
    return Character.isUpperCase(typed.text().charAt(0)) ? word.toUpperCase(Locale.ROOT) : word;
  }

  private static Candidate candidate(String text, String group, boolean endsWord) {
    return new Candidate(text, text, group, null, null, null, endsWord);
  }
}
