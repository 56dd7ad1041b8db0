package dev.narrows.spark.translator.relation;

import com.google.protobuf.Any;
import dev.narrows.extensions.proto.Input;
import dev.narrows.extensions.proto.SparkScan;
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
import org.jspecify.annotations.Nullable;

/** A scan that has been translated, and waits for its files. It needs no session. */
public final class FileScan implements Serializable {
  private static final long serialVersionUID = 1;

  /** Where a column is in the partition values of Spark's files. */
  record PartitionColumn(int ordinal, DataType type) implements Serializable {}

  private record Folder(String path, boolean isLocal, InternalRow partitionValues) {}

  private final NamedStruct columns;
  private final SparkScan withoutFiles;
  private final PartitionColumn[] partitionColumns;
  private final @Nullable FileAccess access;

  FileScan(
      NamedStruct columns,
      SparkScan withoutFiles,
      List<PartitionColumn> partitionColumns,
      @Nullable FileAccess access) {
    this.columns = columns;
    this.withoutFiles = withoutFiles;
    this.partitionColumns = partitionColumns.toArray(PartitionColumn[]::new);
    this.access = access;
  }

  /** What a task must lend the server while it runs this scan. It is empty for local files. */
  public List<FileAccess> access() {
    return access == null ? List.of() : List.of(access);
  }

  /** The scan's columns in these ranges of files, in order. Throws {@link Unsupported}. */
  public Rel read(List<PartitionedFile> splits) {
    splits.forEach(split -> requireReachable(split.pathUri(), access != null));
    ReadRel.Builder read = ReadRel.newBuilder().setBaseSchema(columns);
    read.getExtensionTableBuilder().setDetail(Any.pack(files(splits)));
    return Rel.newBuilder().setRead(read).build();
  }

  /** The scan's columns in whichever {@link #files} a task gives as this input. */
  public Rel readInput(int index) {
    return Sources.input(Input.newBuilder().setIndex(index).setByName(true).build(), columns);
  }

  /** These ranges of files, in order. The server refuses any that it cannot reach. */
  public SparkScan files(List<PartitionedFile> splits) {
    // Spark too takes the zone of the process that reads, and not that of the session.
    SparkScan.Builder files =
        withoutFiles.toBuilder().setDefaultZone(TimeZone.getDefault().getID());
    Map<Folder, Integer> folders = new HashMap<>();
    for (PartitionedFile split : splits) {
      URI uri = split.pathUri();
      boolean isLocal = isLocal(uri);
      String path = isLocal ? uri.getPath() : uri.toString();
      int nameStart = path.lastIndexOf('/') + 1;
      Folder folder = new Folder(path.substring(0, nameStart), isLocal, split.partitionValues());
      if (folders.putIfAbsent(folder, folders.size()) == null) {
        files.addFolders(toProto(folder));
      }
      if (!isLocal && access != null) {
        files.setHandle(access.handle());
      }
      files.addSplits(
          SparkScan.Split.newBuilder()
              .setFolder(Objects.requireNonNull(folders.get(folder)))
              .setFileName(path.substring(nameStart))
              .setFileSize(split.fileSize())
              .setStart(split.start())
              .setLength(split.length()));
    }
    return files.build();
  }

  static boolean isLocal(URI file) {
    return "file".equals(file.getScheme()) && file.getAuthority() == null;
  }

  static void requireReachable(URI file, boolean throughExecutor) {
    // It lies in Hadoop's default file system, which may be any.
    Unsupported.when(file.getScheme() == null, "A path without a scheme");
    Unsupported.when(
        Objects.toString(file.getAuthority(), "").matches(".*:.*@.*"),
        "A path with a password in it");
    if (!isLocal(file) && !throughExecutor) {
      throw new Unsupported(
          "A shared server reads only local files. Leave spark.narrows.server unset");
    }
  }

  private SparkScan.Folder toProto(Folder folder) {
    SparkScan.Folder.Builder proto = SparkScan.Folder.newBuilder();
    if (folder.isLocal()) {
      proto.setPath(folder.path());
    } else {
      proto.setUri(folder.path());
    }
    InternalRow values = folder.partitionValues();
    for (PartitionColumn column : partitionColumns) {
      Object value =
          values.isNullAt(column.ordinal()) ? null : values.get(column.ordinal(), column.type());
      proto.getPartitionValuesBuilder().addFields(Literals.toProto(value, column.type()));
    }
    return proto.build();
  }
}
