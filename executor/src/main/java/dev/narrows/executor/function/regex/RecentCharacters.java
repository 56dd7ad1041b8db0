package dev.narrows.executor.function.regex;

import java.util.BitSet;

/** The characters that Java 17's Unicode 13 lacks, or classes otherwise than Unicode 17 does. */
public final class RecentCharacters {
  private static final BitSet RECENT = new BitSet();

  /** The two long ranges are the historic and minor scripts, to which every version adds. */
  private static final String RANGES =
      """
      19B 264 295 363-36F 61D 870-89F 8B5 8C8-8D2 C04 C3C C5C-C5D CDC-CDD CF3 ECE F82-F83 10FC 170D
      1715-171F 1734 180F 1AC1-1AEB 1B4C-1B4F 1B7D-1B7F 1C89-1C8A 1DD3-1DE6 1DFA 20C0-20C1 2427-2429
      2B96 2C2F 2C5F 2E53-2E5D 2FFC-2FFF 31E4-31EF 9FFD-9FFF A7C0-A7C1 A7CB-A7F4 AB69 FBC2-FBD2
      FD40-FD4F FD90-FD91 FDC8-FDCF FDFE-FDFF 10000-1D3FF 1D800-1EFFF 1F6D8-1F6DF 1F774-1F77F 1F7D9
      1F7F0 1F8B2-1F8D8 1F979 1F9CC 1FA54-1FA57 1FA75-1FA77 1FA7B-1FA7C 1FA87-1FA8F 1FAA9-1FAAF
      1FAB7-1FABF 1FAC3-1FACF 1FAD7-1FAF8 1FBCB-1FBEF 1FBFA 2A6DE-2A6DF 2B735-2B73F 2CEA2-2CEAD
      2EBF0-2EE5D 31350-33479
      """;

  static {
    for (String range : RANGES.strip().split("\\s", -1)) {
      String[] ends = range.split("-", -1);
      RECENT.set(Integer.parseInt(ends[0], 16), Integer.parseInt(ends[ends.length - 1], 16) + 1);
    }
  }

  private RecentCharacters() {}

  public static boolean contain(int codePoint) {
    return RECENT.get(codePoint);
  }
}
