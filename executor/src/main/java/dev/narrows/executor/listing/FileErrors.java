package dev.narrows.executor.listing;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.util.Objects;

/** The errors about files that cannot or may not be read. */
public final class FileErrors {
  private FileErrors() {}

  public static QueryException unreadable(Object file, IOException cause) {
    String reason =
        switch (cause) {
          case FileSystemException failure ->
              Objects.requireNonNullElse(failure.getReason(), failure.getClass().getSimpleName());
          case CharacterCodingException _ -> "it is not in the encoding that was given";
          default -> Objects.requireNonNullElse(cause.getMessage(), "it ends too early");
        };
    return new QueryException(
        ErrorCode.UNREADABLE_FILE, "Cannot read " + file + ": " + reason, cause);
  }

  static QueryException unreadable(Place place, String reason) {
    return unreadable(place.spelling(), new IOException(reason));
  }

  /** It says nothing of what is there, or of where links lead. */
  static QueryException denied(String spelling) {
    return new QueryException(
        ErrorCode.PERMISSION_DENIED,
        "Reading '%s' is not allowed: it leads outside the server's --data, --table and --allow"
            .formatted(spelling));
  }
}
