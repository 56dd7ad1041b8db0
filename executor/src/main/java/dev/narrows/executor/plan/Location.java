package dev.narrows.executor.plan;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file, a folder or a glob, as a query names it.
 *
 * @param isGlob whether wildcards and braces in the path have their special meaning
 * @param start with the end, the bytes of each file that are meant
 */
public record Location(String path, boolean isGlob, long start, long end, FileOptions options) {
  public static final String BUCKET_SCHEME = "s3://";

  private static final int MAX_CHARACTERS = 4096;
  private static final CharMatcher SPECIAL = CharMatcher.anyOf("*?[{");
  private static final Pattern SCHEME = Pattern.compile("([a-zA-Z][a-zA-Z0-9+.-]*)://");
  private static final Pattern FILE_URI = Pattern.compile("(?is)file:(?://([^/]*))?(.*)");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

  public Location(String path, boolean isGlob, long start, long end) {
    this(path, isGlob, start, end, FileOptions.NONE);
  }

  /** Reads a plain path, or a URI of a file or in a bucket. Only a file's has percent-escapes. */
  public static Location parse(String text, boolean mayBeGlob) {
    if (text.length() > MAX_CHARACTERS) {
      throw new QueryException(
          ErrorCode.LIMIT_EXCEEDED, "A path is longer than " + MAX_CHARACTERS + " characters");
    }
    String path = normalized(text);
    if (path.isEmpty() || path.indexOf('\0') >= 0) {
      throw new QueryException(
          ErrorCode.INVALID_VALUE, "A path can neither be empty nor hold the character NUL");
    }
    return new Location(path, mayBeGlob && hasWildcards(path), 0, Long.MAX_VALUE);
  }

  public static boolean hasWildcards(String text) {
    return SPECIAL.matchesAnyOf(text);
  }

  /** Replaces the percent-escapes that spell UTF-8. All else stays as it is, also a plus sign. */
  public static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            escapes -> {
              byte[] bytes = HexFormat.of().withPrefix("%").parseHex(escapes.group());
              return Matcher.quoteReplacement(
                  Utf8.isWellFormed(bytes)
                      ? new String(bytes, StandardCharsets.UTF_8)
                      : escapes.group());
            });
  }

  public boolean contains(long position) {
    return start <= position && position < end;
  }

  public Location withRange(long newStart, long newEnd) {
    return new Location(path, isGlob, newStart, newEnd, options);
  }

  public Location withOptions(FileOptions newOptions) {
    return new Location(path, isGlob, start, end, newOptions);
  }

  public boolean isInBucket() {
    return path.startsWith(BUCKET_SCHEME);
  }

  private static String normalized(String text) {
    Matcher uri = FILE_URI.matcher(text);
    if (uri.matches()) {
      String host = Objects.requireNonNullElse(uri.group(1), "");
      if (!host.isEmpty() && !host.equalsIgnoreCase("localhost")) {
        throw QueryException.unsupported("A file on the host '" + host + "'");
      }
      return unescape(uri.group(2));
    }
    Matcher scheme = SCHEME.matcher(text);
    if (scheme.lookingAt()) {
      if (scheme.group(1).matches("(?i)s3[an]?")) {
        return BUCKET_SCHEME + text.substring(scheme.end());
      }
      throw QueryException.unsupported("The URI scheme '" + scheme.group(1) + "'");
    }
    return text;
  }
}
