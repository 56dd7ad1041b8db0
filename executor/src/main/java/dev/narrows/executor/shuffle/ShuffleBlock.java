package dev.narrows.executor.shuffle;

import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.ShuffleFrames;
import java.nio.file.Path;

/** A range of a file that holds whole frames, and at least one. */
public record ShuffleBlock(Path file, long offset, long length, ShuffleFrames.Place place) {
  QueryException damaged(String how) {
    return new QueryException(
        ErrorCode.DAMAGED_BLOCK, place.describe() + "(in %s) %s".formatted(file, how));
  }
}
