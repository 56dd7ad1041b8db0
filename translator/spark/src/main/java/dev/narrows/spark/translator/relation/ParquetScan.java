package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import dev.narrows.extensions.proto.SparkParquet;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Unsupported;
import io.substrait.proto.NamedStruct;
import io.substrait.proto.ReadRel;
import io.substrait.proto.Rel;
import java.io.Serializable;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.types.DataType;

/** A scan that has been translated, and waits for its files. It needs no session. */
public final class ParquetScan implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where a column is in the partition values of Spark's files. */
  record PartitionColumn(int ordinal, DataType type) implements Serializable {}

  private record Folder(String path, InternalRow partitionValues) {}

  private final NamedStruct columns;
  private final SparkParquet withoutFiles;
  private final PartitionColumn[] partitionColumns;

  ParquetScan(
      NamedStruct columns, SparkParquet withoutFiles, List<PartitionColumn> partitionColumns) {
    this.columns = columns;
    this.withoutFiles = withoutFiles;
    this.partitionColumns = partitionColumns.toArray(PartitionColumn[]::new);
  }

  /** The scan's columns in these ranges of files, in order. Throws {@link Unsupported}. */
  public Rel read(List<PartitionedFile> splits) {
    // Spark too takes the zone of the process that reads, and not that of the session.
    SparkParquet.Builder files =
        withoutFiles.toBuilder().setDefaultZone(TimeZone.getDefault().getID());
    Map<Folder, Integer> folders = new HashMap<>();
    for (PartitionedFile split : splits) {
      String path = localPath(split.pathUri());
      int nameStart = path.lastIndexOf('/') + 1;
      Folder folder = new Folder(path.substring(0, nameStart), split.partitionValues());
      if (folders.putIfAbsent(folder, folders.size()) == null) {
        files.addFolders(toProto(folder));
      }
      files.addSplits(
          SparkParquet.Split.newBuilder()
              .setFolder(Objects.requireNonNull(folders.get(folder)))
              .setFileName(path.substring(nameStart))
              .setFileSize(split.fileSize())
              .setStart(split.start())
              .setLength(split.length()));
    }
    ReadRel.Builder read = ReadRel.newBuilder().setBaseSchema(columns);
    read.getExtensionTableBuilder().setDetail(Any.pack(files.build()));
    return Rel.newBuilder().setRead(read).build();
  }

  static String localPath(URI file) {
    // A path without a scheme lies in Hadoop's default file system, which may be any.
    Unsupported.when(
        !"file".equals(file.getScheme()) || file.getAuthority() != null,
        "A scan of files that are not local");
    return file.getPath();
  }

  private SparkParquet.Folder toProto(Folder folder) {
    SparkParquet.Folder.Builder proto = SparkParquet.Folder.newBuilder().setPath(folder.path());
    InternalRow values = folder.partitionValues();
    for (PartitionColumn column : partitionColumns) {
      Object value =
          values.isNullAt(column.ordinal()) ? null : values.get(column.ordinal(), column.type());
      proto.getPartitionValuesBuilder().addFields(Literals.toProto(value, column.type()));
    }
    return proto.build();
  }
}
