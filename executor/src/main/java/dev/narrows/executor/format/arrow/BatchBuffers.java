package dev.narrows.executor.format.arrow;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.vector.Dictionary;
import dev.narrows.executor.vector.VectorBuffer;
import java.lang.foreign.MemorySegment;

/** Hands out a record batch's columns and buffers in their order: each before its children's. */
public interface BatchBuffers {
  /** One buffer. A segment checks its bounds, so no batch makes us read beyond it. */
  interface Buffer {
    Buffer EMPTY = MemorySegment.NULL::asSlice;

    /** Some of its bytes, valid until the next call. */
    MemorySegment range(long offset, long length);
  }

  /** Goes to the next column, and says whether it has a NULL. */
  boolean nextColumn();

  /** The scratch is for a buffer that has to be loaded. */
  Buffer nextBuffer(VectorBuffer scratch);

  /** How many buffers of data the next column of views has. */
  default int nextDataBufferCount() {
    throw QueryException.unsupported("An Arrow column of views");
  }

  /** The entries of a dictionary, and then one that is NULL. */
  default Dictionary dictionary(long id) {
    throw QueryException.unsupported("An Arrow dictionary");
  }
}
