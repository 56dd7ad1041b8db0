package dev.narrows.extensions;

import java.util.Optional;
import java.util.regex.Pattern;

/** The little that a connector knows of a columnar shuffle's blocks. */
public final class ShuffleFrames {
  /**
   * A frame's first four bytes. None of Spark's codecs begins so, and as the length of a row they
   * would be negative.
   */
  public static final int MARKER = 0xCE4E5257;

  private static final Pattern DAMAGE = Pattern.compile("Block (\\d+) of input (\\d+) ");

  /** A block, by its place in a request. */
  public record Place(int input, int block) {
    /** How an error that is this block's fault begins. */
    public String describe() {
      return "Block %d of input %d ".formatted(block, input);
    }

    /** The block that an error's message names. */
    public static Optional<Place> in(String message) {
      return DAMAGE
          .matcher(message)
          .results()
          .findFirst()
          .map(
              found ->
                  new Place(Integer.parseInt(found.group(2)), Integer.parseInt(found.group(1))));
    }
  }

  private ShuffleFrames() {}
}
