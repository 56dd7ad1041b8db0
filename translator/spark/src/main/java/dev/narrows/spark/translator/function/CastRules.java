package dev.narrows.spark.translator.function;

import java.util.Optional;

/**
 * All that decides how values are cast, besides their types.
 *
 * @param timeZoneId present wherever the types need one
 * @param pretty whether it is for {@code show()}, which has its own text for binaries and for the
 *     NULLs in nested values, and always writes decimals plainly
 */
public record CastRules(Mode mode, Optional<String> timeZoneId, boolean pretty) {
  /** For a pair of types that needs no time zone. */
  public static CastRules of(Mode mode) {
    return new CastRules(mode, Optional.empty(), false);
  }
}
