package dev.narrows.executor.function.spark.text;

import static dev.narrows.executor.function.loop.Failures.ON_ERROR;

import dev.narrows.executor.function.loop.Binding;
import dev.narrows.executor.function.loop.Failure;
import dev.narrows.executor.function.loop.Failures;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.function.loop.TextWriter;
import dev.narrows.generator.ScalarFunction;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a URL, as {@link URI} has them. A plain web address is taken apart without it. */
final class UrlParts {
  private static final String MARKS = "-_.!~*'():@&=+$,;/";
  private static final boolean[] IN_SCHEME = lettersAndDigits("");
  private static final boolean[] IN_HOST = lettersAndDigits("-.");
  private static final boolean[] IN_PATH = lettersAndDigits(MARKS);
  private static final boolean[] IN_QUERY = lettersAndDigits(MARKS + "?[]");
  private static final int MAX_PORT_DIGITS = 5;

  private byte[] name = {};
  private Part part = Part.NONE;

  /** The ends of the parts of a plain address. One that is missing ends where the last did. */
  private int schemeEnd;

  private int hostEnd;
  private int authorityEnd;
  private int pathEnd;
  private int queryEnd;

  private enum Part {
    PROTOCOL,
    USERINFO,
    HOST,
    AUTHORITY,
    PATH,
    QUERY,
    FILE,
    REF,
    NONE
  }

  static UrlParts of(Binding unused) {
    return new UrlParts();
  }

  @ScalarFunction(value = "spark_parse_url(string, string) -> string", options = ON_ERROR)
  static void parse(Text url, Text name, UrlParts parts, TextWriter writer, Failures failures) {
    Part part = parts.named(name);
    if (parts.readPlain(url)) {
      parts.appendPlain(url, part, writer, failures);
      return;
    }
    try {
      String value = partOf(new URI(url.toString()), part);
      if (value == null) {
        failures.giveNull();
      } else {
        writer.append(value);
      }
    } catch (URISyntaxException _) {
      failures.mark(Failure.DOMAIN);
    }
  }

  private static @Nullable String partOf(URI url, Part part) {
    return switch (part) {
      case PROTOCOL -> url.getScheme();
      case USERINFO -> url.getRawUserInfo();
      case HOST -> url.getHost();
      case AUTHORITY -> url.getRawAuthority();
      case PATH -> url.getRawPath();
      case QUERY -> url.getRawQuery();
      case FILE ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case REF -> url.getRawFragment();
      case NONE -> null;
    };
  }

  private Part named(Text newName) {
    if (!newName.is(name)) {
      name = newName.toBytes();
      part =
          Stream.of(Part.values())
              .filter(each -> each.name().equals(newName.toString()))
              .findFirst()
              .orElse(Part.NONE);
    }
    return part;
  }

  /** Whether it is {@code scheme://host[:port][/path][?query][#fragment]}, in ASCII. */
  private boolean readPlain(Text url) {
    schemeEnd = skip(url, url.start(), IN_SCHEME, false);
    if (!Character.isLetter(at(url, url.start()))
        || at(url, schemeEnd) != ':'
        || at(url, schemeEnd + 1) != '/'
        || at(url, schemeEnd + 2) != '/') {
      return false;
    }
    hostEnd = skip(url, schemeEnd + 3, IN_HOST, false);
    authorityEnd = hostEnd;
    if (at(url, hostEnd) == ':') {
      do {
        authorityEnd++;
      } while (authorityEnd - hostEnd <= MAX_PORT_DIGITS
          && Character.isDigit(at(url, authorityEnd)));
    }
    pathEnd = at(url, authorityEnd) == '/' ? skip(url, authorityEnd, IN_PATH, true) : authorityEnd;
    queryEnd = at(url, pathEnd) == '?' ? skip(url, pathEnd, IN_QUERY, true) : pathEnd;
    int end = at(url, queryEnd) == '#' ? skip(url, queryEnd + 1, IN_QUERY, true) : queryEnd;
    return end == url.end() && isHostName(url.data(), schemeEnd + 3, hostEnd);
  }

  private void appendPlain(Text url, Part wanted, TextWriter writer, Failures failures) {
    int start =
        switch (wanted) {
          case PROTOCOL -> url.start();
          case HOST, AUTHORITY -> schemeEnd + 3;
          case PATH, FILE -> authorityEnd;
          case QUERY -> pathEnd + 1;
          case REF -> queryEnd + 1;
          case USERINFO, NONE -> Integer.MAX_VALUE;
        };
    int end =
        switch (wanted) {
          case PROTOCOL -> schemeEnd;
          case HOST -> hostEnd;
          case AUTHORITY -> authorityEnd;
          case PATH -> pathEnd;
          case QUERY, FILE -> queryEnd;
          case REF, USERINFO, NONE -> url.end();
        };
    if (start > end) {
      failures.giveNull();
    } else {
      writer.append(url.data(), start, end);
    }
  }

  /** Labels start and end with a letter or digit, and the last starts with a letter. */
  private static boolean isHostName(byte[] data, int start, int end) {
    int label = start;
    for (int offset = start; offset <= end; offset++) {
      if (offset == end || data[offset] == '.') {
        if (offset == label || data[label] == '-' || data[offset - 1] == '-') {
          return false;
        }
        label = offset == end ? label : offset + 1;
      }
    }
    return Character.isLetter(data[label]);
  }

  private static int skip(Text url, int from, boolean[] allowed, boolean hasEscapes) {
    byte[] data = url.data();
    int offset = from;
    while (offset < url.end()
        && (allowed[data[offset] & 0xFF]
            || (hasEscapes && data[offset] == '%' && UrlCodes.isEscape(data, offset, url.end())))) {
      offset++;
    }
    return offset;
  }

  /** Zero stands for the end, and for all that is not ASCII. */
  private static int at(Text url, int offset) {
    return offset < url.end() ? Math.max(url.data()[offset], 0) : 0;
  }

  private static boolean[] lettersAndDigits(String others) {
    boolean[] allowed = new boolean[256];
    for (int character = 0; character < 0x80; character++) {
      allowed[character] = Character.isLetterOrDigit(character) || others.indexOf(character) >= 0;
    }
    return allowed;
  }
}
