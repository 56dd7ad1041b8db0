package dev.narrows.executor.format.parquet;

import dev.narrows.executor.type.Type;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** The choices in which readers of Parquet differ. Unless a method is overridden, they are ours. */
interface Conventions {
  Conventions OWN = new Conventions() {};

  default @Nullable SchemaNode member(SchemaNode.Group group, String name) {
    return group.member(name);
  }

  /** The leaf as it is decoded before it is widened to the type, or null if it must not be. */
  default @Nullable ParquetColumn decodedFor(ParquetColumn leaf, Type type) {
    return leaf;
  }

  /** Fails if a file that has this chunk must not be read. */
  default void requireReadable(ColumnMetaData chunk) {}

  /** The byte that decides which range of the file a row group belongs to. */
  default long middle(RowGroup group, Chunk[] chunks) {
    return Chunk.midpoint(chunks);
  }
}
