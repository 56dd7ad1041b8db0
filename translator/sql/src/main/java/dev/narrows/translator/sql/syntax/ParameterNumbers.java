package dev.narrows.translator.sql.syntax;

import dev.narrows.translator.sql.error.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImplConstants;
import org.apache.calcite.sql.parser.babel.Token;

/**
 * Which value each {@code ?} or {@code $1} stands for. They are known by their places in the text,
 * since respelling moves and copies tokens.
 */
public final class ParameterNumbers implements SqlBabelParserImplConstants {
  private static final int MAX_PARAMETERS = 65_535;
  private static final Pattern NUMBERED = Pattern.compile("\\$[1-9]\\d{0,8}");

  private record Place(int line, int column) {}

  private final Map<Place, Integer> indexes = new HashMap<>();

  /** In the order in which the parser meets them. */
  private final List<Integer> parsed = new ArrayList<>();

  private int count;

  ParameterNumbers(Tokens tokens) {
    int questionMarks = 0;
    for (int position = 0; position < tokens.size(); position++) {
      Token token = tokens.get(position);
      // Before a string, a question mark is JSON's operator.
      if (token.image.equals("?") && tokens.kind(position + 1) != QUOTED_STRING) {
        add(token, questionMarks++);
      } else if (isNumbered(token)) {
        add(token, Integer.parseInt(token.image.substring(1)) - 1);
      }
    }
    if (questionMarks > 0 && questionMarks < indexes.size()) {
      throw Fault.syntax("syntax error: parameters are all ? or all numbered, as $1 is");
    }
  }

  public int count() {
    return count;
  }

  /** It counts from zero. */
  public int indexOf(SqlDynamicParam parameter) {
    return parsed.get(parameter.getIndex());
  }

  static boolean isDollarQuote(Token token) {
    return token.kind == IDENTIFIER && token.image.startsWith("$") && !isNumbered(token);
  }

  /** Calcite's grammar has no numbered parameters. */
  Tokens withQuestionMarks(Tokens tokens) {
    if (count == 0) {
      return tokens;
    }
    List<Token> respelled =
        IntStream.range(0, tokens.size())
            .mapToObj(tokens::get)
            .map(token -> isNumbered(token) ? Tokens.create(HOOK, "?", token) : token)
            .toList();
    for (Token token : respelled) {
      if (token.kind == HOOK) {
        parsed.add(
            Objects.requireNonNull(indexes.get(new Place(token.beginLine, token.beginColumn))));
      }
    }
    return tokens.replacedBy(respelled);
  }

  private static boolean isNumbered(Token token) {
    return token.image.startsWith("$") && NUMBERED.matcher(token.image).matches();
  }

  private void add(Token token, int index) {
    if (index >= MAX_PARAMETERS) {
      throw Fault.limit("the query has more than " + MAX_PARAMETERS + " parameters");
    }
    indexes.put(new Place(token.beginLine, token.beginColumn), index);
    count = Math.max(count, index + 1);
  }
}
